#pragma once

#include <functional>
#include <yoke/device.hpp>
#include <yoke/fr/kernels/tables.hpp>
#include <yoke/fr/scheme/settings.hpp>

namespace yoke::fr {

struct BoundaryEntry {
  int type;
  int program;           ///< Where its values' bytecode starts, or -1 if they are constant.
  int perturbed_vector;  ///< As in Boundary.
  bool has_integrals;
};

template <class Real>
struct BoundaryTables {
  MeshTables<Real> mesh;
  FaceStates<Real> states;
  const BoundaryPoint* points;
  const BoundaryEntry* boundaries;
  const Instruction* code;
  const double* constants;  ///< As [boundary][value], with room for `max_boundary_values`.
  double* ghosts;           ///< For each point, the GhostState that an extension's boundary type has made.
  Ldg<double> ldg;
  double time;
  bool with_flux;  ///< Without it the element's state stays in the trace, as monitors need.
  // Stage terms may supply these.
  double* perturbations = nullptr;    ///< What is added to each point's perturbed vector, with three components.
  double* added_fluxes = nullptr;     ///< What else leaves through a unit area, as [point][variable].
  const double* integrals = nullptr;  ///< Over each whole boundary, as [boundary][integral].
};

/// Some points of a block, all of one boundary.
template <class Real>
struct IntegrandTables {
  BoundaryTables<Real> boundaries;
  const int* places;    ///< As in BoundarySamples, which the range of the launch counts in.
  const double* areas;  ///< Of the samples.
  std::int64_t samples;
  double* terms;  ///< As [integral][sample].
};

/// A boundary point whose flux depends on the state at some height above it.
struct SampledPoint {
  int index;   ///< Among its block's boundary points.
  int record;  ///< Of its sample.
  double height;
};

template <class Real>
struct SampledFluxTables {
  BoundaryTables<Real> boundaries;
  const SampledPoint* points;
  std::int64_t count;
  const double* samples;  ///< As [record][value], with the fixed values.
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
