#pragma once

#include <yoke/exchange.hpp>
#include <yoke/fr/kernels/device_tables.hpp>

#include "terms/team_sum.hpp"

namespace yoke::fr {

/// Integrates the system's `boundary_integrands` over each boundary whose condition depends on all of that boundary, as
/// one with a given mass flow does. The sums stay on the device. Every call is collective.
template <class Real>
class BoundaryIntegralTerm final : public StageTerm<Real> {
 public:
  BoundaryIntegralTerm(Operator<Real>& spatial, const Backend& backend)
      : operator_(spatial),
        is_alone_(backend.ranks.size() == 1),
        integrals_("fr::boundary_integrals", boundary_integrals * spatial.scheme().settings.boundaries.size()),
        over_ranks_(backend, integrals_, Reduction::Sum) {
    const Discretisation& scheme = spatial.scheme();
    for (int block = 0; block < static_cast<int>(scheme.blocks.size()); ++block)
      spatial.boundaries(block).integrals = integrals_.data();
    for (int boundary = 0; boundary < static_cast<int>(scheme.settings.boundaries.size()); ++boundary) {
      if (scheme.settings.boundaries[boundary].has_integrals) add(BoundarySamples(scheme, boundary));
    }
  }

  TermTarget target() const override { return TermTarget::BoundaryIntegrals; }
  bool can_be_recorded() const override { return is_alone_; }

  void prepare(double /*time*/, const Real* /*solution*/) override {
    if (!is_alone_) Kokkos::deep_copy(execution_space(), integrals_, 0);
    for (Part& part : parts_) {
      std::int64_t first = 0;
      for (int block = 0; block < static_cast<int>(part.block_ends.size()); first = part.block_ends[block++]) {
        part.tables.boundaries = operator_.boundaries(block);
        if (first < part.block_ends[block])
          operator_.kernels().boundary_integrands({execution_space(), first, part.block_ends[block]}, part.tables);
      }
      const std::int64_t samples = part.tables.samples;
      TeamSumKernel<ArrayEntry>{{part.tables.terms}, boundary_integrals * samples, samples, part.sums}.launch(
          "fr::boundary_integrals");
    }
    over_ranks_.start(execution_space());
    over_ranks_.finish(execution_space());
  }

 private:
  /// This rank's points of one boundary.
  struct Part {
    IntegrandTables<Real> tables;
    std::vector<std::int64_t> block_ends;
    double* sums;
  };

  void add(const BoundarySamples& samples) {
    if (samples.areas.empty()) return;
    std::vector<double> areas;
    areas.reserve(samples.areas.size());
    for (const Point& area : samples.areas) areas.push_back(length(area));
    Part& part = parts_.emplace_back();
    part.tables = {{},
                   device_.keep("fr::boundary_places", samples.places),
                   device_.keep("fr::boundary_areas", areas),
                   samples.points.size(),
                   device_.keep("fr::boundary_integrands", std::vector<double>(boundary_integrals * areas.size()))};
    part.sums = integrals_.data() + boundary_integrals * samples.boundary;
    std::int64_t end = 0;
    for (const SamplePoints::InBlock& block : samples.points.blocks) {
      for (const Visit& visit : block.visits) end += visit.count;
      part.block_ends.push_back(end);
    }
  }

  Operator<Real>& operator_;
  bool is_alone_;
  DeviceArray<double> integrals_;
  AllReduce over_ranks_;
  DeviceTables device_;
  std::vector<Part> parts_;
};

}  // namespace yoke::fr
