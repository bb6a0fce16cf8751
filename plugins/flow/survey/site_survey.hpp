#pragma once

#include "survey/device_passes.hpp"
#include "survey/field_view.hpp"
#include "survey/row_sums.hpp"
#include "survey/site_kernel.hpp"

namespace yoke::flow {

template <class Real, int Dim>
class DeviceSites {
 public:
  DeviceSites(FieldView<Real> field, const SiteSet& sites) : field_(std::move(field)), size_(sites.size()) {
    for (const SiteSet::InBlock& block : sites.blocks) {
      parts_.push_back({tables_.keep("flow::visits", block.visits), static_cast<int>(block.visits.size()),
                        tables_.keep("flow::site_basis", block.basis)});
    }
  }

  std::int64_t size() const { return size_; }
  const double* keep(const std::vector<Point>& points) {
    return reinterpret_cast<const double*>(tables_.keep("flow::site_vectors", points));
  }

  template <class Use>
  void visit(const char* label, double time, bool with_gradient, const Use& use) const {
    const Real* solution = field_.solution(time, with_gradient);
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      const auto& block = field_.blocks[index];
      const SiteKernel<Real, Dim, Use> kernel{block.mesh,
                                              Gas<double>(field_.physics),
                                              parts_[index].visits,
                                              parts_[index].basis,
                                              solution + block.offset,
                                              {field_.physics.ldg_beta, block.line_points},
                                              with_gradient,
                                              use};
      kernel.launch(label, parts_[index].count);
    }
  }

 private:
  struct Part {
    const Visit* visits;
    int count;
    const double* basis;
  };

  FieldView<Real> field_;
  std::int64_t size_;
  DeviceTables tables_;
  std::vector<Part> parts_;
};

template <class Real, int Dim>
class DeviceSampler final : public Sampler {
 public:
  DeviceSampler(const FieldView<Real>& field, const SiteSet& sites, const Expressions& expressions, Precision precision)
      : sites_(field, sites),
        passes_(expressions),
        single_(precision == Precision::Single),
        positions_(passes_.reads.position() ? sites_.keep(sites.positions) : nullptr),
        values_("flow::samples",
                (sites.size() * (state_values + passes_.outputs) + (single_ ? 1 : 0)) / (single_ ? 2 : 1)) {
    if (passes_.all.empty()) passes_.all.push_back({nullptr, 0, 0});
  }

  const void* queue(double time) override {
    for (const DevicePasses::Pass& pass : passes_.all) {
      sites_.visit("flow::samples", time, passes_.reads.gradient(),
                   StoreValues<Dim>{positions_, pass.code, time, pass.first, pass.outputs, sites_.size(),
                                    values_.data(), single_});
    }
    return values_.data();
  }

  std::vector<double> fetch(double time) override {
    queue(time);
    return to_host(execution_space(), values_);
  }

 private:
  DeviceSites<Real, Dim> sites_;
  DevicePasses passes_;
  bool single_;
  const double* positions_;
  DeviceArray<double> values_;
};

template <class Real, int Dim>
class DeviceLoads final : public Summation {
 public:
  DeviceLoads(const FieldView<Real>& field, const SiteSet& sites, const std::vector<Point>& areas, const Point& about)
      : sites_(field, sites), viscous_(field.physics.viscous), loads_("flow::loads", sites.size() * load_count) {
    std::vector<Point> arms = sites.positions;
    for (Point& arm : arms) arm = arm - about;
    use_ = {sites_.keep(arms), sites_.keep(areas), sites.size(), loads_.data()};
  }

  std::vector<double> sums(double time) override {
    sites_.visit("flow::loads", time, viscous_, use_);
    return row_sums(loads_, load_count);
  }

 private:
  DeviceSites<Real, Dim> sites_;
  bool viscous_;
  DeviceArray<double> loads_;
  StoreLoads<Dim> use_{};
};

}  // namespace yoke::flow
