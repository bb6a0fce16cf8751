#pragma once

#include <vector>

#include "physics/kinds.hpp"

namespace yoke::flow {

inline constexpr const char* given_names[GivenCount] = {"rho", "u", "v", "w", "p", "temperature"};

struct BoundaryKind {
  BoundaryType type;
  const char* name;
  const char* help;
  std::vector<GivenValue> values;
};

inline std::vector<BoundaryKind> boundary_kinds() {
  const std::vector<GivenValue> state = {GivenRho, GivenU, GivenV, GivenW, GivenP};
  return {
      {BoundaryType::SlipWall, "slip-wall", "A wall with no friction, or a plane of symmetry.", {}},
      {BoundaryType::AdiabaticWall, "adiabatic-wall", "A no-slip wall that passes no heat.", {GivenU, GivenV, GivenW}},
      {BoundaryType::IsothermalWall,
       "isothermal-wall",
       "A no-slip wall at a given temperature.",
       {GivenTemperature, GivenU, GivenV, GivenW}},
      {BoundaryType::FarField, "far-field", "The undisturbed flow, by Riemann invariants; waves leave through it.",
       state},
      {BoundaryType::SubsonicInlet,
       "subsonic-inlet",
       "Inflow whose pressure comes from inside.",
       {GivenRho, GivenU, GivenV, GivenW}},
      {BoundaryType::TotalPressureInlet,
       "total-pressure-inlet",
       "Inflow from a reservoir at this p and temperature. u, v and w give only a direction; it is normal unless "
       "given.",
       {GivenP, GivenTemperature, GivenU, GivenV, GivenW}},
      {BoundaryType::SubsonicOutlet, "subsonic-outlet", "Outflow at a given pressure.", {GivenP}},
      {BoundaryType::SupersonicInlet, "supersonic-inlet", "Inflow with the whole state given.", state},
      {BoundaryType::SupersonicOutlet, "supersonic-outlet", "Outflow with nothing given.", {}}};
}

}  // namespace yoke::flow
