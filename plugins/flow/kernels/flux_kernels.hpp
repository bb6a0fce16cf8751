#pragma once

#include "kernels/boundary_tables.hpp"
#include "kernels/stage_kernels.hpp"

namespace yoke::flow {

/// The kernels that call the Riemann solver. An extension compiles them again with its own, since device code cannot
/// be called across shared libraries.
template <class Real, int Dim>
struct FluxKernels {
  std::unique_ptr<StageKernels<Real>> (*fused)(int order, bool viscous);
  /// Tunes them by running the trial, which leaves its registers, the slots and the fault flag spoilt.
  std::unique_ptr<StageKernels<Real>> (*general)(const StageArguments<Real>& trial, const Block& block,
                                                 const Backend& backend);
  void (*boundaries)(const BoundaryLaunch<Real, Dim>& launch);
};

// The build compiles these with the bundled Riemann solvers, once for each precision and dimension.
template <class Real, int Dim>
std::unique_ptr<StageKernels<Real>> bundled_fused_kernels(int order, bool viscous);

template <class Real, int Dim>
std::unique_ptr<StageKernels<Real>> bundled_general_kernels(const StageArguments<Real>& trial, const Block& block,
                                                            const Backend& backend);

}  // namespace yoke::flow
