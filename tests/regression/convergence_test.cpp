#include <cmath>

#include "flow_decks.hpp"

namespace yoke::test {
namespace {

/// The isentropic vortex, drifting through a box whose sides follow the exact solution.
/// In 3D its axis is tilted, so that it varies along every direction of the mesh.
const std::string vortex = R"(
solver: flow
flow:
  equations: euler
  riemann: roe
  define:
    tilt: 0
    a: (x - 1 - 0.5*t)*cos(tilt) + (z - 1)*sin(tilt)
    b: y - 1 - 0.3*t
    swirl: 3*exp((1 - a^2 - b^2)/2) / (2*pi)
    T: 1 - (gamma - 1)*swirl^2 / (2*gamma)
    RHO: T^(1/(gamma - 1))
    U: 0.5 - b*swirl*cos(tilt)
    V: 0.3 + a*swirl
    W: -b*swirl*sin(tilt)
    P: RHO*T
  initial: {rho: RHO, u: U, v: V, p: P}
  integrals:
    of: {error: (rho - RHO)^2 + (u - U)^2 + (v - V)^2 + (p - P)^2}
)";

/// A plane wave of phase s = k.x - omega t in every variable. Each flux is then a function of s alone, and the
/// source is the derivative by s of k.F - omega U. Below, d is that derivative, K is k.u, and F is k.stress.
/// The stream is fast along every axis, so that the error of its slowest wave builds up within the run.
const std::string manufactured = R"(
solver: flow
flow:
  equations: navier-stokes
  riemann: hllc
  gas: {viscosity: 0.004, prandtl: 0.7}
  ldg: {tau: 0.1}
  define:
    kz: 0
    kk: 2 + kz^2
    omega: 1.5
    s: x - y + kz*z - omega*t
    RHO: 1 + 0.1*sin(s)
    dRHO: 0.1*cos(s)
    U: 0.7 + 0.1*cos(s)
    dU: -0.1*sin(s)
    V: -0.6 + 0.15*sin(s + 1)
    dV: 0.15*cos(s + 1)
    W: kz*(0.65 + 0.1*sin(s + 2))
    dW: 0.1*kz*cos(s + 2)
    e: 2 + 0.2*cos(s + 3)
    de: -0.2*sin(s + 3)
    P: (gamma - 1)*RHO*e
    dP: (gamma - 1)*(dRHO*e + RHO*de)
    K: U - V + kz*W
    dK: dU - dV + kz*dW
    ddK: 1.3 + 0.65*kz^2 - K
    Fx: viscosity*(kk*dU + dK/3)
    Fy: viscosity*(kk*dV - dK/3)
    Fz: viscosity*(kk*dW + kz*dK/3)
    dFx: viscosity*(kk*(0.7 - U) + ddK/3)
    dFy: viscosity*(kk*(-0.6 - V) - ddK/3)
    dFz: viscosity*(kk*(0.65*kz - W) + kz*ddK/3)
    carried: RHO*(K - omega)
    mass: dRHO*(K - omega) + RHO*dK
    work: dU*Fx + dV*Fy + dW*Fz + U*dFx + V*dFy + W*dFz
    heat: viscosity*gamma/prandtl*kk*(2 - e)
  initial: {rho: RHO, u: U, v: V, p: P}
  source:
    mass: mass
    momentum-x: mass*U + carried*dU + dP - dFx
    momentum-y: mass*V + carried*dV - dP - dFy
    energy: mass*(e + (U^2 + V^2 + W^2)/2) + carried*(de + U*dU + V*dV + W*dW) + dP*K + P*dK - work - heat
  integrals:
    of: {error: (rho - RHO)^2 + (u - U)^2 + (v - V)^2 + (p - P)^2}
)";

struct Study {
  int dim;
  int order;
  int coarse;
  int fine;
  double beta = 0.5;
  const char* elements = nullptr;  ///< If they are named, they are curved too.
  bool anti_aliased = false;
  const char* volume_flux = "standard";
};

void PrintTo(const Study& study, std::ostream* out) {
  *out << fmt::format("{}D-order-{}-beta-{}", study.dim, study.order, study.beta);
  if (std::string(study.volume_flux) != "standard") *out << '-' << study.volume_flux;
  if (study.elements != nullptr) *out << "-curved-" << study.elements << (study.anti_aliased ? "-anti-aliased" : "");
}

class Convergence : public testing::TestWithParam<Study> {
 protected:
  void SetUp() override {
    const Study& study = GetParam();
    const double points_times_steps = std::pow(study.fine * (study.order + 1), study.dim + 1) * (study.order + 1);
    // Curved elements have dense operators and shorter steps.
    const double cost_of_shape = study.elements == nullptr ? 1 : study.dim == 2 ? 16 : 60;
    if (points_times_steps * cost_of_shape > 1e7) {
      SKIP_UNLESS_THOROUGH();
    }
  }

  /// The measured order, which falls a little short of the design order on meshes this coarse.
  static void expect_design_order(const std::function<double(int cells)>& squared_error) {
    const Study& study = GetParam();
    const double order = std::log(squared_error(study.coarse) / squared_error(study.fine)) /
                         (2 * std::log(1.0 * study.fine / study.coarse));
    fmt::print("measured order {:.2f}\n", order);
    EXPECT_GT(order, study.order + 1 - 0.3);
  }

  /// A run must outlast a coarse cell's crossing time, or its error has not yet built up.
  static Strings settings(int cells, double side, double courant, double end, bool periodic) {
    const Study& study = GetParam();
    // From order 5, the time scheme's error would show at the largest stable step.
    const double dt = (study.order < 5 ? 1 : 0.5) * courant * side / cells / ((study.order + 1) * (study.order + 2));
    Strings overrides = {
        "flow.mesh=" + distorted_box(study.dim, cells, fmt::format("{}", side), periodic),
        fmt::format("flow.order={}", study.order), fmt::format("flow.time={{dt: {}, end: {}}}", dt, end),
        fmt::format("flow.ldg.beta={}", study.beta), fmt::format("flow.volume-flux={}", study.volume_flux)};
    if (study.elements == nullptr) return overrides;
    // The other shapes in 3D have far shorter stable steps.
    const bool time_error_shows = study.order >= 5 && (study.dim == 2 || std::string(study.elements) == "hexes");
    overrides.insert(overrides.end(),
                     {std::string("flow.mesh.box.elements=") + study.elements, "flow.mesh.box.order=4",
                      fmt::format("flow.time={{cfl: {}, end: {}}}", time_error_shows ? 0.5 : 0.8, end)});
    if (study.anti_aliased) overrides.emplace_back("flow.anti-alias=[flux, surface-flux]");
    return overrides;
  }
};

class Vortex : public Convergence {};
class Manufactured : public Convergence {};

TEST_P(Vortex, ErrorFallsAtOrderPlusOne) {
  const bool is_3d = GetParam().dim == 3;
  expect_design_order([&](int cells) {
    Strings overrides = settings(cells, 2, 0.4, is_3d ? 0.3 : 0.5, false);
    overrides.push_back(
        "flow.boundaries=" +
        on_every_side(GetParam().dim,
                      fmt::format("{{type: far-field, rho: RHO, u: U, v: V, w: {}, p: P}}", is_3d ? "W" : "0")));
    if (is_3d) overrides.insert(overrides.end(), {"flow.define.tilt=0.6", "flow.initial.w=W"});
    return run_deck(vortex, overrides).at("error");
  });
}

TEST_P(Manufactured, ErrorFallsAtOrderPlusOne) {
  const bool is_3d = GetParam().dim == 3;
  expect_design_order([&](int cells) {
    Strings overrides = settings(cells, 2 * M_PI, 0.3, 1, true);
    if (is_3d) {
      overrides.insert(overrides.end(), {"flow.define.kz=1", "flow.initial.w=W",
                                         "flow.source.momentum-z=mass*W + carried*dW + kz*dP - dFz"});
    }
    return run_deck(manufactured, overrides).at("error");
  });
}

INSTANTIATE_TEST_SUITE_P(Distorted, Vortex,
                         testing::Values(Study{2, 1, 16, 32}, Study{2, 2, 12, 24}, Study{2, 3, 8, 16},
                                         Study{2, 4, 8, 16}, Study{2, 5, 6, 12}, Study{2, 6, 6, 12},
                                         Study{3, 1, 10, 16}, Study{3, 2, 8, 12}, Study{3, 3, 6, 9}, Study{3, 4, 8, 14},
                                         Study{3, 5, 8, 14}, Study{3, 6, 8, 12}));

INSTANTIATE_TEST_SUITE_P(Distorted, Manufactured,
                         testing::Values(Study{2, 1, 16, 32}, Study{2, 2, 12, 24}, Study{2, 3, 8, 16},
                                         Study{2, 4, 8, 16}, Study{2, 5, 6, 12}, Study{2, 6, 16, 28},
                                         Study{2, 3, 8, 16, -0.5}, Study{2, 2, 12, 24, 0}, Study{2, 3, 8, 16, 0.2},
                                         Study{3, 1, 10, 16}, Study{3, 2, 8, 12}, Study{3, 3, 10, 16},
                                         Study{3, 4, 10, 16}, Study{3, 5, 10, 16}, Study{3, 6, 16, 22},
                                         Study{3, 3, 10, 16, 0.2}));

std::vector<Study> curved_studies() {
  std::vector<Study> studies;
  for (int order = 1; order <= 6; ++order) {
    for (const char* elements : {"quads", "triangles", "mixed"})
      studies.push_back({2, order, order < 3 ? 8 : 12, order < 3 ? 16 : 24, 0.5, elements});
    const auto add_3d = [&](const char* elements, std::pair<int, int> cells) {
      studies.push_back({3, order, cells.first, cells.second, 0.5, elements});
    };
    add_3d("hexes", order < 4 ? std::pair(10, 16) : order == 4 ? std::pair(8, 12) : std::pair(6, 8));
    // These have up to six elements in a cell, and far shorter steps.
    for (const char* elements : {"tetrahedra", "prisms", "pyramids", "mixed"})
      add_3d(elements, order < 4 ? std::pair(8, 12) : std::pair(6, 8));
  }
  studies.push_back({2, 2, 12, 24, 0.5, "mixed", true});
  studies.push_back({3, 2, 8, 12, 0.5, "mixed", true});
  return studies;
}

INSTANTIATE_TEST_SUITE_P(Curved, Manufactured, testing::ValuesIn(curved_studies()));

std::vector<Study> split_studies() {
  std::vector<Study> studies;
  for (const char* flux : {"kinetic-energy", "entropy-conservative"}) {
    studies.insert(studies.end(), {{2, 1, 16, 32, 0.5, nullptr, false, flux},
                                   {2, 3, 6, 12, 0.5, "quads", false, flux},
                                   {2, 4, 6, 12, 0.5, nullptr, false, flux},
                                   {3, 2, 12, 18, 0.5, nullptr, false, flux},
                                   {3, 3, 10, 16, 0.5, "hexes", false, flux}});
  }
  return studies;
}

INSTANTIATE_TEST_SUITE_P(Split, Manufactured, testing::ValuesIn(split_studies()));

TEST(TimeConvergence, EachSchemeHasItsOrderOnAStateDependentSource) {
  for (const auto& scheme :
       {std::pair("rk4", 4), std::pair("tvd-rk3", 3), std::pair("rk34", 3), std::pair("rk45", 4)}) {
    const auto error = [&](int steps) {
      return run_deck(thinning_gas,
                      {fmt::format("flow.time={{scheme: {}, dt: {}, end: 1}}", scheme.first, 1.0 / steps)})
                 .at("a.rho") -
             0.5;
    };
    EXPECT_NEAR(std::log2(error(80) / error(160)), scheme.second, 0.15) << scheme.first;
  }
}

}  // namespace
}  // namespace yoke::test
