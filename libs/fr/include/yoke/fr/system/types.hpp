#pragma once

#include <cstdint>
#include <yoke/fr/system/vector.hpp>

namespace yoke::fr {

/// A system's variables and the components of its fixed fields, together. An expression can read each with its three
/// derivatives, and has 256 inputs.
inline constexpr int max_variables = 40;
/// How many values a deck can give for one boundary, if the system has this many variables.
YOKE_HOST_DEVICE constexpr int max_boundary_values(int variables) { return variables > 8 ? 2 * variables : 16; }

/// A boundary type that has integrals gets them among its values, from this place on.
inline constexpr int boundary_integrals = 2;
inline constexpr int first_boundary_integral = max_boundary_values(1) - boundary_integrals;

/// What a side of a face computes. The roles of a boundary say which diffusive flux passes through it.
enum class Role : std::uint8_t {
  Left,
  Right,
  BoundaryNoDiffusion,       ///< None.
  BoundaryNormalStress,      ///< That of the state inside, as the system's `add_face_diffusion` trims it.
  BoundaryPartialDiffusion,  ///< That of the state on the face, as `add_face_diffusion` trims it.
  BoundaryDiffusion,         ///< All that of the state on the face.
  BoundaryInnerDiffusion,    ///< The same, where that state is the one inside. No artificial viscosity acts through it.
  BoundaryAxis               ///< What `add_face_diffusion` makes of the state on the face, where the radius is 0.
};

/// The boundary types that are not a system's own, which count from 0.
enum CommonBoundary : int {
  DirichletBoundary = -1,
  OutflowBoundary = -2,
  NeumannBoundary = -3,
  ExtensionBoundary = -4
};

/// What a boundary condition makes of the state inside it.
template <class State>
struct GhostState {
  State outside;  ///< The other side of the Riemann problem.
  State on_face;  ///< The state that gradients and the diffusive flux see.
  bool is_wall;   ///< A wall has no LDG penalty, and its flux goes through the system's `wall_flux`, if there is one.
};

/// The flux from left to right through a face, where its two sides feel different ones, as they do if the system has a
/// non-conservative product.
template <class State>
struct SidedFlux {
  State left;   ///< What leaves the left side.
  State right;  ///< What enters the right side.

  YOKE_INLINE SidedFlux& operator+=(const State& common) {
    left += common;
    right += common;
    return *this;
  }
  template <class Real>
  YOKE_INLINE friend SidedFlux operator*(Real scale, const SidedFlux& flux) {
    return {scale * flux.left, scale * flux.right};
  }
};

// A plain flux is the same for both sides.
template <class State>
YOKE_INLINE State left_of(const State& flux) {
  return flux;
}
template <class State>
YOKE_INLINE State right_of(const State& flux) {
  return flux;
}
template <class State>
YOKE_INLINE State left_of(const SidedFlux<State>& flux) {
  return flux.left;
}
template <class State>
YOKE_INLINE State right_of(const SidedFlux<State>& flux) {
  return flux.right;
}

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
  /// If the mesh moves through the fluid: the first component of its velocity, among the fixed values.
  int mesh_velocity = -1;
};

/// The force on a directed area of a boundary.
template <class Real, int Dim>
struct Loads {
  Vector<Real, Dim> pressure;
  Vector<Real, Dim> viscous;
  Real heat = 0;  ///< What is conducted out through the area.
};

}  // namespace yoke::fr
