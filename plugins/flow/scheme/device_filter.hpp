#pragma once

#include "kernels/entropy_filter.hpp"
#include "scheme/device_mesh.hpp"

namespace yoke::flow {

/// The entropy filter of one block.
template <class Real, int Dim>
class DeviceFilter {
 public:
  DeviceFilter(const Case& flow, const FilterSettings& settings, const Block& block, const MeshTables<Real>& mesh)
      : count_(block.count),
        bounds_("flow::entropy_bounds", block.count),
        filtered_count_("flow::filtered_count", 1),
        filter_{mesh,
                Gas<Real>(flow.physics),
                settings,
                keep_transposed(block.reference.basis.to_modes()),
                keep_transposed(modes_at(block.shape, flow.order, block.sample_points())),
                device_.keep("flow::mode_degrees", mode_degrees(block.shape, flow.order)),
                nullptr,
                nullptr,
                {},
                {},
                {},
                filtered_count_.data()} {
    filter_.bounds = bounds_.data();
  }

  /// The next pass then asks only for positive states.
  void forget_bounds(const ExecutionSpace& space) const { Kokkos::deep_copy(space, bounds_, -HUGE_VALF); }

  void gather_bounds(const ExecutionSpace& space) const {
    Kokkos::parallel_for("flow::entropy_bounds", Range(space, 0, count_),
                         EntropyBoundKernel<Real>{filter_.mesh, filter_.bounds});
  }

  void apply(const ExecutionSpace& space, Real* solution, const ElementRange& range, FilterPass pass,
             const FaultFlag& fault) const {
    if (range.first == range.end) return;
    Filter filter = filter_;
    filter.solution = solution;
    filter.range = range;
    filter.pass = pass;
    filter.fault = fault;
    const std::size_t bytes = Filter::scratch_bytes(filter.mesh.shape.points);
    const int elements = on_gpu ? static_cast<int>(std::min<std::size_t>(4, 40000 / bytes)) : 1;
    typename Filter::Policy teams(space, (range.end - range.first + elements - 1) / elements, elements,
                                  on_gpu ? 32 : 1);
    Kokkos::parallel_for("flow::entropy_filter", teams.set_scratch_size(0, Kokkos::PerThread(bytes)), filter);
  }

  /// How often an element was damped since the last call.
  double take_count(const ExecutionSpace& space) const {
    const auto count = to_host(space, filtered_count_)[0];
    Kokkos::deep_copy(space, filtered_count_, 0);
    return static_cast<double>(count);
  }

 private:
  using Filter = EntropyFilter<Real, Dim>;

  const Real* keep_transposed(const Matrix& matrix) {
    const std::vector<double> entries = transposed(matrix).entries;
    return device_.keep("flow::modes", std::vector<Real>(entries.begin(), entries.end()));
  }

  DeviceTables device_;
  int count_;
  DeviceArray<Real> bounds_;
  DeviceArray<unsigned long long> filtered_count_;
  Filter filter_;
};

}  // namespace yoke::flow
