#pragma once

#include <yoke/fr/kernels/solution_view.hpp>
#include <yoke/fr/scheme/initial_state.hpp>
#include <yoke/gpu.hpp>
#include <yoke/memory.hpp>

#include "block_boundaries.hpp"
#include "block_filter.hpp"
#include "block_spectrum.hpp"
#include "block_split_form.hpp"
#include "kernels/volume_kernels.hpp"
#include "trace_buffer.hpp"

namespace yoke::fr {

template <class Real>
class FusedKernels final : public StageKernels<Real> {
 public:
  explicit FusedKernels(const SystemKernels<Real>& kernels) : kernels_(kernels) {}
  void compute_fluxes(const StageArguments<Real>& with, const ElementRange& range) const override {
    kernels_.fused_fluxes(with, range);
  }
  void update(const StageArguments<Real>& with, const ElementRange& range) const override {
    kernels_.fused_update(with, range);
  }

 private:
  const SystemKernels<Real>& kernels_;
};

/// The kernels of one block. Its methods take the whole rank's registers.
template <class Real>
class BlockOperator {
 public:
  BlockOperator(const Discretisation& scheme, const Block& block, const SystemKernels<Real>& kernels,
                const TraceBuffer<Real>& traces, const Real* fixed_traces, const StageTerms<Real>& terms, Tuner& tuner)
      : space_(execution_space()),
        scheme_(scheme),
        block_(block),
        kernels_(kernels),
        traces_(traces),
        mesh_(upload_mesh(scheme, block, traces.neighbour_bounds(), fixed_traces, device_)),
        boundaries_(scheme, block, mesh_, traces.states(), kernels, tuner),
        spectrum_(scheme, block, mesh_, boundaries_, kernels, terms) {
    if (scheme.settings.filter) filter_.emplace(*scheme.settings.filter, block, mesh_, traces.states(), kernels);
    if (scheme.settings.split) mesh_.split = upload_split_form<Real>(scheme.line, device_);
    if (!scheme.settings.has_subcells()) return;
    mesh_.split.blending =
        subcells_.emplace(scheme, block, mesh_, traces.states(), traces.neighbour_bounds(), kernels).blending();
    mesh_.split.neighbour_blending = traces.neighbour_bounds();
  }

  void choose_kernels(const StageTables<Real>& trial, const Backend& backend) {
    if (block_.packed) {
      stage_kernels_ = kernels_.packed(scheme_.settings, block_, space_.concurrency());
    } else if (is_fused()) {
      stage_kernels_ = std::make_unique<FusedKernels<Real>>(kernels_);
    } else {
      stage_kernels_ = kernels_.general(arguments(space_, trial, {}), block_, backend);
    }
  }

  /// Over-integration at a high order needs more shared memory than some cards have.
  bool is_fused() const {
    return block_.fused && (!scheme_.settings.anti_aliasing.flux ||
                            static_cast<std::size_t>(kernels_.over_integration_bytes(scheme_.settings.order)) <=
                                team_bytes_on_card(space_));
  }

  void scale_shock_widths(double factor) {
    if (shock_widths_.size() == 0)
      shock_widths_ = to_device(space_, "fr::shock_widths", signed_filter_widths(scheme_, block_));
    const double* whole = shock_widths_.data();
    Real* widths = const_cast<Real*>(mesh_.filter_widths);  // Kernels hold copies of this pointer.
    for_each(
        "fr::scale_shock_widths", block_.count,
        KOKKOS_LAMBDA(std::int64_t element) { widths[element] = static_cast<Real>(factor * whole[element]); });
  }

  const Block& block() const { return block_; }
  MeshTables<Real>& mesh() { return mesh_; }
  /// Those that can be computed while faces travel.
  int interior() const { return scheme_.settings.overlap ? block_.interior_count : 0; }
  ElementRange next_to_other_ranks() const { return {interior(), block_.count}; }
  bool keeps_to_given_queue() const { return stage_kernels_->keeps_to_given_queue(); }
  BlockBoundaries<Real>& boundaries() { return boundaries_; }
  const BlockSpectrum<Real>& spectrum() const { return spectrum_; }
  const std::optional<BlockFilter<Real>>& filter() const { return filter_; }
  const std::optional<BlockSubcells<Real>>& subcells() const { return subcells_; }

  SolutionView<Real> view(const Real* solution) const {
    const SchemeSettings& settings = scheme_.settings;
    const bool has_lines = is_tensor_product(block_.shape) && !settings.anti_aliasing.surface_flux;
    return {mesh_,
            solution + block_.offset,
            traces_.states(),
            Ldg<double>(settings.ldg_in_use()),
            has_lines ? settings.order + 1 : 0,
            block_.count};
  }

  void initialise(const Instruction* code, Real* solution, FaultFlag fault) const {
    fault.first_element = block_.first;
    if (!scheme_.settings.project_initial)
      return kernels_.initialise(all_points(), {mesh_, code, 0}, solution + block_.offset, fault);
    const std::vector<Real> values = projected_initial_state<Real>(scheme_.settings, scheme_.part, block_);
    upload({{solution + block_.offset, values.data(), values.size() * sizeof(Real)}});
  }

  void apply_stiff_source(const StiffTables<Real>& tables) const {
    kernels_.stiff_source(all_points(), mesh_, tables.from(block_.offset));
  }

  void compute_fluxes(const ExecutionSpace& space, const StageTables<Real>& stage, const ElementRange& range) const {
    stage_kernels_->compute_fluxes(arguments(space, stage, {}), range);
  }

  void update(const ExecutionSpace& space, const StageTables<Real>& stage, UpdateParts parts, FaultFlag fault,
              FilterPass pass, const ElementRange& range) const {
    fault.first_element = block_.first;
    // A state is judged after whatever may mend it.
    if (scheme_.settings.captures_shocks() || limits(pass)) fault.needs_admissible = false;
    StageArguments<Real> with = arguments(space, stage, fault);
    with.parts = parts;
    stage_kernels_->update(with, range);
  }

  /// Follows `update`: the system's limiter, and then shock capturing.
  void limit(Real* output, FaultFlag fault, const ElementRange& range, FilterPass pass) const {
    if (range.first == range.end) return;
    fault.first_element = block_.first;
    const StageResult<Real> result{output + block_.offset, range, pass, fault};
    if (limits(pass)) {
      StageResult<Real> own = result;
      if (scheme_.settings.captures_shocks()) own.fault.needs_admissible = false;
      kernels_.limit(space_, mesh_, traces_.states(), own);
    }
    if (filter_ && pass != FilterPass::None) filter_->apply(result);
    if (subcells_) subcells_->apply(result);
  }

  void find_volumes(Real* volumes, bool swept) const {
    const int variables = scheme_.settings.system.variables;
    Kokkos::parallel_for("fr::volumes", Range(space_, 0, block_.point_count() * variables),
                         VolumesKernel<Real>{mesh_, volumes + block_.offset, variables, swept});
  }

  /// Adds what MomentsKernel gives.
  void add_moments(const Real* values, std::vector<double>& sums) const {
    std::vector<double> own(sums.size());
    Kokkos::parallel_reduce("fr::moments", all_points(),
                            MomentsKernel<Real>{mesh_, values + block_.offset, static_cast<unsigned>(own.size())},
                            HostSpan<double>(own.data(), own.size()));
    space_.fence();
    for (std::size_t k = 0; k < own.size(); ++k) sums[k] += own[k];
  }

 private:
  StageArguments<Real> arguments(const ExecutionSpace& space, const StageTables<Real>& stage,
                                 const FaultFlag& fault) const {
    return {space, scheme_, mesh_, traces_.states(), traces_.fluxes(), stage.from(block_.offset), fault};
  }

  bool limits(FilterPass pass) const { return kernels_.limit && pass != FilterPass::None; }
  Range all_points() const { return {space_, 0, block_.point_count()}; }

  ExecutionSpace space_;
  const Discretisation& scheme_;
  const Block& block_;
  const SystemKernels<Real>& kernels_;
  const TraceBuffer<Real>& traces_;
  DeviceTables device_;
  MeshTables<Real> mesh_;
  DeviceArray<double> shock_widths_;  ///< Unscaled, once they have been scaled.
  BlockBoundaries<Real> boundaries_;
  BlockSpectrum<Real> spectrum_;
  std::optional<BlockFilter<Real>> filter_;
  std::optional<BlockSubcells<Real>> subcells_;
  std::unique_ptr<StageKernels<Real>> stage_kernels_;
};

}  // namespace yoke::fr
