#pragma once

#include <yoke/memory.hpp>

#include "kernels/boundary_kernel.hpp"
#include "kernels/expression_kernels.hpp"
#include "kernels/flux_kernels.hpp"
#include "kernels/step_kernels.hpp"
#include "scheme/device_boundaries.hpp"
#include "scheme/device_filter.hpp"
#include "scheme/initial_state.hpp"
#include "survey/field_view.hpp"

namespace yoke::flow {

/// The kernels of one block. Its methods take the whole rank's registers, in which it starts at `offset`.
template <class Real, int Dim>
class DeviceBlock {
 public:
  DeviceBlock(const Discretisation& scheme, const Block& block, std::int64_t offset, Real* slots, Real* mail,
              Tuner& tuner)
      : space_(execution_space()),
        scheme_(scheme),
        flow_(scheme.flow),
        block_(block),
        offset_(offset),
        mesh_(upload_mesh(scheme, block, slots, mail, device_)),
        flux_kernels_(flux_kernels_of(flow_)),
        boundaries_(scheme, block, mesh_, flux_kernels_, tuner) {
    if (flow_.filter) filter_.emplace(flow_, *flow_.filter, block, mesh_);
    inverse_sizes_ = device_.keep("flow::inverse_sizes", inverse_sizes(scheme.part, block));
  }

  void choose_kernels(const StageTables<Real>& trial, const FaultFlag& fault, const Backend& backend) {
    kernels_ = block_.fused ? flux_kernels_.fused(flow_.order, flow_.physics.viscous)
                            : flux_kernels_.general(arguments(trial, fault), block_, backend);
  }

  const Block& block() const { return block_; }
  bool can_be_recorded() const { return kernels_->can_be_recorded(); }
  typename FieldView<Real>::Part view() const {
    const bool has_lines = is_tensor_product(block_.shape) && !flow_.anti_aliasing.surface_flux;
    return {mesh_, offset_, block_.count, has_lines ? flow_.order + 1 : 0};
  }
  const DeviceBoundaries<Real, Dim>& boundaries() const { return boundaries_; }

  void initialise(const Instruction* code, Real* solution, FaultFlag fault) const {
    fault.first_element = block_.first;
    if (!flow_.project_initial) {
      Kokkos::parallel_for("flow::initial_state", all_points(),
                           InitialKernel<Real, Dim>{program(code, 0), solution + offset_, fault});
      return;
    }
    set(solution, projected_initial_state<Real>(flow_, scheme_.part, block_));
  }

  void find_source(const Instruction* code, double time, const Real* solution, Real* source) const {
    Kokkos::parallel_for("flow::source", all_points(),
                         SourceKernel<Real, Dim>{program(code, time), solution + offset_, source + offset_});
  }

  void compute_fluxes(const StageTables<Real>& stage, const ElementRange& range) const {
    kernels_->compute_fluxes(arguments(stage, {}), range);
  }

  void gather_entropy_bounds() const {
    if (filter_) filter_->gather_bounds(space_);
  }

  void forget_entropy_bounds() const {
    if (filter_) filter_->forget_bounds(space_);
  }

  void update(const StageTables<Real>& stage, FaultFlag fault, const ElementRange& range, FilterPass pass) const {
    fault.first_element = block_.first;
    FaultFlag before_filter = fault;
    before_filter.needs_physical = fault.needs_physical && !filter_;
    kernels_->update(arguments(stage, before_filter), range);
    if (filter_) filter_->apply(space_, stage.output + offset_, range, pass, fault);
  }

  double take_filtered_count() const { return filter_ ? filter_->take_count(space_) : 0; }

  double stiffness(const Real* solution) const {
    double greatest = 0;
    Kokkos::parallel_reduce("flow::stiffness", all_points(),
                            StiffnessKernel<Real, Dim>{mesh_, Physics<double>(flow_.physics), solution + offset_,
                                                       inverse_sizes_, (flow_.order + 1.0) * (flow_.order + 2)},
                            Kokkos::Max<double>(greatest));
    return greatest;
  }

  /// Adds what DifferenceKernel gives.
  void add_difference(const Real* before, const Real* after, std::vector<double>& sums) const {
    double own[Dim + 3] = {};
    Kokkos::parallel_reduce("flow::residuals", all_points(),
                            DifferenceKernel<Real, Dim>{mesh_, before + offset_, after + offset_},
                            HostSpan<double>(own, Dim + 3));
    space_.fence();
    for (int k = 0; k < Dim + 3; ++k) sums[k] += own[k];
  }

  std::vector<double> download(const DeviceArray<Real>& solution) const {
    const std::int64_t size = std::int64_t{block_.count} * block_.reference.point_count() * (Dim + 2);
    const auto values = to_host(space_, part_of(solution, offset_, size));
    return {values.begin(), values.end()};
  }

  void set(Real* solution, const std::vector<Real>& values) const {
    upload({{solution + offset_, values.data(), values.size() * sizeof(Real)}});
  }

 private:
  static FluxKernels<Real, Dim> flux_kernels_of(const Case& flow) {
    if (flow.flux_kernels.has_value()) return std::any_cast<FluxKernels<Real, Dim>>(flow.flux_kernels);
    return {bundled_fused_kernels<Real, Dim>, bundled_general_kernels<Real, Dim>,
            apply_boundaries<Real, Dim, BundledRiemann>};
  }

  StageArguments<Real> arguments(const StageTables<Real>& stage, FaultFlag fault) const {
    fault.first_element = block_.first;
    return {space_, flow_.line, flow_.physics, mesh_, stage.from(offset_), fault};
  }

  PointProgram<Real, Dim> program(const Instruction* code, double time) const {
    return {mesh_, Gas<double>(flow_.physics), code, time};
  }
  Range all_points() const { return {space_, 0, std::int64_t{block_.count} * block_.reference.point_count()}; }

  ExecutionSpace space_;
  const Discretisation& scheme_;
  const Case& flow_;
  const Block& block_;
  std::int64_t offset_;
  DeviceTables device_;
  MeshTables<Real> mesh_;
  FluxKernels<Real, Dim> flux_kernels_;
  DeviceBoundaries<Real, Dim> boundaries_;
  std::optional<DeviceFilter<Real, Dim>> filter_;
  std::unique_ptr<StageKernels<Real>> kernels_;
  const double* inverse_sizes_ = nullptr;
};

}  // namespace yoke::flow
