#pragma once

#include <cstddef>
#include <cstdint>

namespace yoke::flow {

enum class RiemannSolver : std::uint8_t { Rusanov, Hll, Hllc, Roe };

enum class BoundaryType : std::uint8_t {
  SlipWall,
  AdiabaticWall,
  IsothermalWall,
  FarField,
  SubsonicInlet,
  TotalPressureInlet,
  SubsonicOutlet,
  SupersonicInlet,
  SupersonicOutlet,
  Extension
};

/// Where a boundary's program writes each value that the deck gives.
enum GivenValue : std::uint8_t { GivenRho, GivenU, GivenV, GivenW, GivenP, GivenTemperature, GivenCount };

/// Of the keys of an extension's boundary type.
inline constexpr std::size_t most_boundary_values = 16;

/// The constants of an ideal gas and of the fluxes between elements.
struct PhysicsSettings {
  bool viscous = false;
  double gamma = 1.4;
  double viscosity = 0;
  double prandtl = 1;
  double cp = 0;
  /// For Sutherland's law: the temperature at which the viscosity holds, or 0 if it is constant, and his own.
  double reference_temperature = 0;
  double sutherland_temperature = 0;
  RiemannSolver riemann = RiemannSolver::Rusanov;
  double ldg_beta = 0.5;  ///< The left side's share of a face's flux is 1/2 + beta.
  double ldg_tau = 0;
  bool avoids_jumps = false;  ///< In the boundary conditions, as step control needs.
};

struct FilterSettings {
  double least_density;
  double least_pressure;
  double entropy_tolerance;
  int bisections;
};

}  // namespace yoke::flow
