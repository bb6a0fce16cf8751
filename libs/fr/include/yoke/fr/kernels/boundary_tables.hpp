#pragma once

#include <functional>
#include <yoke/device.hpp>
#include <yoke/fr/kernels/tables.hpp>
#include <yoke/fr/scheme/settings.hpp>

namespace yoke::fr {

struct BoundaryEntry {
  int type;
  int program;  ///< Where its values' bytecode starts.
};

struct BoundaryPoint {
  int element;
  std::int32_t boundary : 20;
  std::int32_t flux_point : 12;
};

template <class Real>
struct BoundaryTables {
  MeshTables<Real> mesh;
  FaceStates<Real> states;
  const BoundaryPoint* points;
  const BoundaryEntry* boundaries;
  const Instruction* code;
  double* ghosts;  ///< For each point, the GhostState that an extension's boundary type has made.
  double ldg_tau;
  double time;
  bool with_flux;  ///< Without it the element's state stays in the trace, as monitors need.
};

template <class Real>
struct BoundaryLaunch {
  const ExecutionSpace& space;
  BoundaryTables<Real> tables;
  std::int64_t points;
  int block_size;
};

/// Sets the ghosts of the points of one boundary.
template <class Real>
using FindGhosts = std::function<void(const BoundaryLaunch<Real>& launch, int boundary)>;

}  // namespace yoke::fr
