#pragma once

#include <cstdint>
#include <yoke/fr/system/vector.hpp>

namespace yoke::fr {

/// A system's variables and the components of its fixed fields, together. The kernels' scratch memory sets this limit.
inline constexpr int max_variables = 15;
/// Of the values that a deck gives for one boundary.
inline constexpr int max_boundary_values = 16;

/// What a side of a face computes. The roles of a boundary say which diffusive flux passes through it.
enum class Role : std::uint8_t {
  Left,
  Right,
  BoundaryNoDiffusion,       ///< None.
  BoundarySymmetry,          ///< That of the state inside, as the system's `add_face_diffusion` trims it.
  BoundaryPartialDiffusion,  ///< That of the state on the face, as `add_face_diffusion` trims it.
  BoundaryDiffusion,         ///< All that of the state on the face.
  // The same, in the words of the Navier-Stokes equations.
  BoundaryNormalStress = BoundarySymmetry,
  BoundaryNoHeat = BoundaryPartialDiffusion
};

/// The boundary types that are not a system's own, which count from 0.
enum CommonBoundary : int { DirichletBoundary = -1, OutflowBoundary = -2, ExtensionBoundary = -3 };

/// What a boundary condition makes of the state inside it.
template <class State>
struct GhostState {
  State outside;  ///< The other side of the Riemann problem.
  State on_face;  ///< The state that gradients and the diffusive flux see.
  bool is_wall;   ///< A wall has no LDG penalty, and its flux goes through the system's `wall_flux`, if there is one.
};

/// What the pointwise functions get of a system that has fixed fields and no `local`.
template <class Real, int Count, int FixedCount>
struct StateAndFixed {
  Vector<Real, Count> state;
  Vector<Real, FixedCount> fixed;
};

/// Where a fluid's variables stand in a state, so that a body force can act on it.
struct FluidLayout {
  int density;      ///< Among the conserved variables.
  int momentum;     ///< Its first component, among the same.
  int velocity;     ///< Its first component, among the primitive variables.
  int energy = -1;  ///< The conserved variable that gains the force's work, if any.
};

/// The force on a directed area of a boundary.
template <class Real, int Dim>
struct Loads {
  Vector<Real, Dim> pressure;
  Vector<Real, Dim> viscous;
  Real heat = 0;  ///< What is conducted out through the area.
};

}  // namespace yoke::fr
