#pragma once

#include <yoke/bytecode.hpp>
#include <yoke/device.hpp>

#include "kernels/tables.hpp"
#include "physics/boundary/ghost.hpp"

namespace yoke::flow {

struct BoundaryEntry {
  BoundaryType type;
  int program;  ///< Where its values' bytecode starts.
};

struct BoundaryPoint {
  int element;
  std::int32_t boundary : 20;
  std::int32_t row : 12;
};

template <class Real, int Dim>
struct BoundaryTables {
  MeshTables<Real> mesh;
  const BoundaryPoint* points;
  const BoundaryEntry* boundaries;
  const Instruction* code;
  Ghost<double, Dim>* ghosts;  ///< For each point, what an extension's boundary type has made of it.
  double time;
  bool with_flux;  ///< Without it the element's values stay in the slot, as monitors need.
};

template <class Real, int Dim>
struct BoundaryLaunch {
  const ExecutionSpace& space;
  const PhysicsSettings& physics;
  BoundaryTables<Real, Dim> tables;
  std::int64_t points;
  int block_size;
};

/// Sets the ghosts of the points of one boundary.
template <class Real, int Dim>
using FindGhosts = void (*)(const BoundaryLaunch<Real, Dim>& launch, int boundary);

}  // namespace yoke::flow
