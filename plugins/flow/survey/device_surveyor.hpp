#pragma once

#include "survey/point_survey.hpp"
#include "survey/site_survey.hpp"

namespace yoke::flow {

template <class Real, int Dim>
class DeviceSurveyor final : public Surveyor {
 public:
  explicit DeviceSurveyor(FieldView<Real> field) : field_(std::move(field)) {}

  std::unique_ptr<Summation> integrals(const Expressions& integrands) const override {
    return std::make_unique<PointSurvey<Real, Dim>>(field_, integrands, false);
  }

  std::unique_ptr<Summation> loads(const SiteSet& sites, const std::vector<Point>& areas,
                                   const Point& about) const override {
    return std::make_unique<DeviceLoads<Real, Dim>>(field_, sites, areas, about);
  }

  std::unique_ptr<Sampler> sampler(const SiteSet& sites, const Expressions& expressions,
                                   Precision precision) const override {
    return std::make_unique<DeviceSampler<Real, Dim>>(field_, sites, expressions, precision);
  }

  std::unique_ptr<Accumulator> accumulator(const Expressions& expressions) const override {
    return std::make_unique<PointSurvey<Real, Dim>>(field_, expressions, true);
  }

 private:
  FieldView<Real> field_;
};

}  // namespace yoke::flow
