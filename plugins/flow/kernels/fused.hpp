#pragma once

#include <yoke/device.hpp>

#include "kernels/tables.hpp"
#include "physics/kinds.hpp"

namespace yoke::flow {

template <class Real>
struct FusedArguments {
  const ExecutionSpace& space;
  const ReferenceLine& line;
  const PhysicsSettings& physics;
  const MeshTables<Real>& mesh;
  StageTables<Real> stage;
  FaultFlag fault;
};

/// The two kernels of a stage, for one order.
template <class Real>
struct FusedKernels {
  using Launch = void (*)(const FusedArguments<Real>&, const ElementRange&);
  Launch compute_fluxes;
  Launch update;
};

/// The build compiles fused_instance.cpp once for each precision and dimension.
template <class Real, int Dim>
FusedKernels<Real> fused_kernels(int order, bool viscous);

}  // namespace yoke::flow
