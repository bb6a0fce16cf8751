#include "deck/physics_kinds.hpp"

namespace yoke::flow {
namespace {

Option state_key(GivenValue value) {
  constexpr const char* helps[] = {"Density.",  "Velocity along x.", "Velocity along y.", "Velocity along z, in 3D.",
                                   "Pressure.", "Temperature."};
  Option key = Option::expression(given_names[value], helps[value]);
  return value == GivenU || value == GivenV || value == GivenW ? std::move(key).defaults_to("0") : key;
}

std::vector<BoundaryKind> bundled_boundaries() {
  const auto kind = [](BoundaryType type, const char* name, const char* help, const std::vector<GivenValue>& values,
                       Role role = Role::BoundaryNoDiffusion) {
    return BoundaryKind{Option::group(name, help, state_keys(values)), type, role, values};
  };
  const std::vector<GivenValue> state = {GivenRho, GivenU, GivenV, GivenW, GivenP};
  return {
      kind(BoundaryType::SlipWall, "slip-wall", "A wall with no friction, or a plane of symmetry.", {},
           Role::BoundaryNormalStress),
      kind(BoundaryType::AdiabaticWall, "adiabatic-wall", "A no-slip wall that passes no heat.",
           {GivenU, GivenV, GivenW}, Role::BoundaryNoHeat),
      kind(BoundaryType::IsothermalWall, "isothermal-wall", "A no-slip wall at a given temperature.",
           {GivenTemperature, GivenU, GivenV, GivenW}, Role::BoundaryDiffusion),
      kind(BoundaryType::FarField, "far-field", "The undisturbed flow, by Riemann invariants; waves leave through it.",
           state),
      kind(BoundaryType::SubsonicInlet, "subsonic-inlet", "Inflow whose pressure comes from inside.",
           {GivenRho, GivenU, GivenV, GivenW}),
      kind(BoundaryType::TotalPressureInlet, "total-pressure-inlet",
           "Inflow from a reservoir at this p and temperature. u, v and w give only a direction; it is normal unless "
           "given.",
           {GivenP, GivenTemperature, GivenU, GivenV, GivenW}),
      kind(BoundaryType::SubsonicOutlet, "subsonic-outlet", "Outflow at a given pressure.", {GivenP}),
      kind(BoundaryType::SupersonicInlet, "supersonic-inlet", "Inflow with the whole state given.", state),
      kind(BoundaryType::SupersonicOutlet, "supersonic-outlet", "Outflow with nothing given.", {},
           Role::BoundaryDiffusion)};
}

}  // namespace

PhysicsKinds bundled_physics() {
  return {{{"rusanov", RiemannSolver::Rusanov},
           {"hll", RiemannSolver::Hll},
           {"hllc", RiemannSolver::Hllc},
           {"roe", RiemannSolver::Roe}},
          bundled_boundaries()};
}

std::vector<Option> state_keys(const std::vector<GivenValue>& values) {
  std::vector<Option> keys;
  keys.reserve(values.size());
  for (const GivenValue value : values) keys.push_back(state_key(value));
  return keys;
}

}  // namespace yoke::flow
