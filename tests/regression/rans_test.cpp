#include <regex>
#include <set>

#include "flow_decks.hpp"

namespace yoke::test {
namespace {

/// Writes a `define` block in which formulas can be differentiated, by central differences. In a formula, <f> is
/// another's value, and <f_x> and <f_y> are its derivatives.
class Differentiated {
 public:
  explicit Differentiated(std::map<std::string, std::string> formulas) : formulas_(std::move(formulas)) {}

  /// The text's value at i steps along x and j along y from the point.
  std::string at(const std::string& text, int i = 0, int j = 0) {
    static const std::regex use("<(\\w+?)(_[xy])?>");
    std::string out, rest = text;
    for (std::smatch match; std::regex_search(rest, match, use); rest = match.suffix()) {
      const int di = match[2] == "_x", dj = match[2] == "_y";
      out += match.prefix();
      out += match[2].matched ? fmt::format("(({} - {})/{})", named(match[1], i + di, j + dj),
                                            named(match[1], i - di, j - dj), 2 * step)
                              : named(match[1], i, j);
    }
    return out + rest;
  }
  std::string block() const { return fmt::format("{{{}}}", fmt::join(entries_, ", ")); }

 private:
  static constexpr double step = 1e-4;

  std::string named(const std::string& name, int i, int j) {
    if (name == "x" || name == "y") return fmt::format("({} + {})", name, step * (name == "x" ? i : j));
    std::string full = fmt::format("{}_{}{}", name, i + 5, j + 5);
    if (known_.insert(full).second) entries_.push_back(fmt::format("{}: '{}'", full, at(formulas_.at(name), i, j)));
    return full;
  }

  std::map<std::string, std::string> formulas_;
  std::set<std::string> known_;
  Strings entries_;
};

/// A flow between two walls that needs no source of mass, and the sources that make it steady: equations 9 to 17 and 21
/// to 22 of Allmaras, Johnson and Spalart (2012). The gas has R = 1 and a viscosity of 0.002.
std::string manufactured_channel(const std::string& chi) {
  Differentiated exact({
      {"r", "1 + 0.2*sin(2*pi*<x> + <y>)"},
      {"U", "(<y> + 0.2*<y>*(1 - <y>)*(1 - 2*<y>)*sin(2*pi*<x>))/<r>"},
      {"V", "-0.2*pi*(<y>*(1 - <y>))^2*cos(2*pi*<x>)/<r>"},
      {"P", "3 + 0.3*cos(2*pi*<x> - <y>)"},
      {"X", chi},
      {"d", "min(<y>, 1 - <y>)"},
      {"T", "<P>/<r>"},
      {"n", "<X>*0.002/<r>"},
      {"fv1", "max(<X>, 0)^3/(max(<X>, 0)^3 + 7.1^3)"},
      {"mut", "0.002*<X>*<fv1>"},
      {"k", "3.5*(0.002/0.72 + <mut>/0.9)"},
      {"txx", "(0.002 + <mut>)*(4*<U_x> - 2*<V_y>)/3"},
      {"tyy", "(0.002 + <mut>)*(4*<V_y> - 2*<U_x>)/3"},
      {"txy", "(0.002 + <mut>)*(<U_y> + <V_x>)"},
      {"H", "3.5*<T> + (<U>^2 + <V>^2)/2"},
      {"D", "0.002*(1 + <X>*(16 + min(<X>, 0)^3)/(16 - min(<X>, 0)^3))*1.5"},
      {"F0", "<r>*<U>"},
      {"G0", "<r>*<V>"},
      {"F1", "<F0>*<U> + <P> - <txx>"},
      {"G1", "<G0>*<U> - <txy>"},
      {"F2", "<F0>*<V> - <txy>"},
      {"G2", "<G0>*<V> + <P> - <tyy>"},
      {"F3", "<F0>*<H> - <U>*<txx> - <V>*<txy> - <k>*<T_x>"},
      {"G3", "<G0>*<H> - <U>*<txy> - <V>*<tyy> - <k>*<T_y>"},
      {"F4", "<F0>*<n> - <D>*<n_x>"},
      {"G4", "<G0>*<n> - <D>*<n_y>"},
      {"S", "abs(<V_x> - <U_y>)"},
      {"Sbar", "<n>*(1 - <X>/(1 + <X>*<fv1>))/(0.41*<d>)^2"},
      {"isbounded", "(-0.7*<S> > <Sbar>)"},
      {"St",
       "<S> + (1 - <isbounded>)*<Sbar> + <isbounded>*<S>*(0.49*<S> + 0.9*<Sbar>)/(-0.5*<S> - min(<Sbar>, -0.6*<S>))"},
      {"rr", "min(abs(<n>)/(<St>*(0.41*<d>)^2), 10)"},
      {"g", "<rr> + 0.3*(<rr>^6 - <rr>)"},
      {"ft2", "1.2*exp(-0.5*<X>^2)"},
      {"cw1", "0.1355/0.41^2 + 1.622*1.5"},
      {"positive",
       "0.1355*(1 - <ft2>)*<St>*<n> - (<cw1>*<g>*(65/(<g>^6 + 64))^(1/6) - 0.1355/0.41^2*<ft2>)*(<n>/<d>)^2"},
      {"negative", "0.1355*(1 - 1.2)*<S>*<n> + <cw1>*(<n>/<d>)^2"},
      {"Q",
       "<r>*((<X> > 0)*<positive> + (0 > <X>)*<negative> + 0.622*1.5*(<n_x>^2 + <n_y>^2)) - "
       "<D>/<r>*(<r_x>*<n_x> + <r_y>*<n_y>)"},
  });
  const std::string rest = exact.at(R"(
  initial: {rho: <r>, u: <U>, v: <V>, p: <P>, chi: <X>}
  source:
    momentum-x: <F1_x> + <G1_y>
    momentum-y: <F2_x> + <G2_y>
    energy: <F3_x> + <G3_y>
    turbulence: <F4_x> + <G4_y> - <Q>
  boundaries:
    y-lower: {type: isothermal-wall, temperature: <T>}
    y-upper: {type: isothermal-wall, temperature: <T>, u: 1/<r>}
  integrals: {of: {velocity: (u - <U>)^2 + (v - <V>)^2, model: (chi - <X>)^2}}
)");
  return R"(
solver: flow
flow:
  equations: rans
  gas: {viscosity: 0.002, cp: 3.5}
  shock-capturing: none
  time: {steady: {tolerance: 1e-7}}
  define: )" +
         exact.block() + rest;
}

TEST(Rans, AManufacturedSolutionConvergesAtOrderPlusOne) {
  const std::string positive = manufactured_channel("40*<y>*(1 - <y>)*(1 + 0.3*sin(2*pi*<x> + <y>))");
  const std::string negative = manufactured_channel("-4*<y>*(1 - <y>)*(1 + 0.3*sin(2*pi*<x> + <y>))");
  for (const auto& [deck, shape, order] :
       {std::tuple{positive, "quads", 2}, {positive, "triangles", 3}, {negative, "quads", 3}}) {
    const auto errors = [&, &deck = deck, shape = shape, order = order](int cells) {
      return run_deck(deck,
                      {fmt::format("flow.mesh.box={{cells: [{0}, {0}], periodic: [x], elements: {1}}}", cells, shape),
                       fmt::format("flow.order={}", order)});
    };
    const Results coarse = errors(6), fine = errors(12);
    for (const char* name : {"velocity", "model"})
      EXPECT_GT(std::log2(coarse.at(name) / fine.at(name)) / 2, order + 0.7) << shape << ' ' << order << ' ' << name;
  }
}

/// Half of a channel whose friction velocity is 1, at a friction Reynolds number of 1,000.
const std::string half_channel = R"(
solver: flow
flow:
  mesh: {box: {cells: [1, 10], periodic: [x], map: {y: (exp(6*y) - 1)/(exp(6) - 1)}}}
  equations: rans
  gas: {viscosity: 1e-3, cp: 3.5}
  order: 3
  initial: {rho: 1, u: 20, p: 1e5, chi: 20}
  source: {momentum-x: 1, energy: u}
  boundaries: {y-lower: {type: isothermal-wall, temperature: 1e5}, y-upper: {type: slip-wall}}
  time: {steady: {tolerance: 1e-8}}
  probes: {at: {inner: [0.5, 0.002], log: [0.5, 0.05]}, of: {eddies: viscosity_ratio}}
  integrals: {of: {bulk: u}}
)";

// The model is built to give chi = kappa y+ near a wall, and the logarithmic law with a constant of 5.03.
TEST(Rans, AChannelFollowsTheLawOfTheWall) {
  const Results results = run_deck(half_channel, {"flow.gas.viscosity=1e-4", "flow.mesh.box.cells=[1, 16]",
                                                  "flow.mesh.box.map.y=(exp(9*y) - 1)/(exp(9) - 1)",
                                                  "flow.probes.at={inner: [0.5, 2e-4], log: [0.5, 5e-3]}"});
  EXPECT_NEAR(results.at("inner.u"), 2, 0.02);
  EXPECT_NEAR(results.at("inner.chi"), 0.41 * 2, 0.02);
  EXPECT_NEAR(results.at("log.u"), std::log(50) / 0.41 + 5.03, 0.2);
  EXPECT_NEAR(results.at("log.chi"), 0.41 * 50, 1);
  const double cube = std::pow(results.at("log.chi"), 3);
  EXPECT_NEAR(results.at("log.eddies"), results.at("log.chi") * cube / (cube + std::pow(7.1, 3)), 1e-9);
}

TEST(Rans, EveryShapeGivesTheSameChannel) {
  const double bulk = run_deck(half_channel).at("bulk");
  EXPECT_NEAR(run_deck(half_channel, {"flow.mesh.box.elements=triangles"}).at("bulk"), bulk, 0.005 * bulk);
  for (const std::string shape : {"hexes", "prisms", "tetrahedra", "pyramids"}) {
    const Results results =
        run_deck(half_channel, {"flow.mesh.box.cells=[1, 10, 1]", "flow.mesh.box.periodic=[x, z]", "flow.order=2",
                                "flow.mesh.box.upper=[0.1, 1, 0.1]", "flow.integrals.of.bulk=100*u", "flow.probes=null",
                                "flow.mesh.box.elements=" + shape});
    EXPECT_NEAR(results.at("bulk"), bulk, 0.005 * bulk) << shape;
  }
}

// Prandtl's law for a smooth pipe.
TEST(Rans, APipeHasPrandtlsFriction) {
  const Results results = run_deck(
      half_channel, {"flow.axisymmetric=true", "flow.mesh.box.map.y=1 - (exp(6*(1 - y)) - 1)/(exp(6) - 1)",
                     "flow.source={momentum-x: 2, energy: 2*u}", "flow.integrals.of={bulk: u/pi}",
                     "flow.boundaries={y-lower: {type: axis}, y-upper: {type: isothermal-wall, temperature: 1e5}}"});
  const double bulk = results.at("bulk"), root_of_friction = std::sqrt(8) / bulk;
  EXPECT_NEAR(root_of_friction * (2 * std::log10(2e3 * bulk * root_of_friction) - 0.8), 1, 0.03);
}

// With no wall and no shear, the model's variable is only carried along.
TEST(Rans, InTimeAUniformStreamCarriesTheVariable) {
  const Results results = run_deck(R"(
solver: flow
flow:
  mesh: {box: {cells: [6, 1], periodic: [x, y]}}
  equations: rans
  gas: {viscosity: 1e-9}
  order: 4
  initial: {rho: 1, u: 1, p: 1, chi: 2 + sin(2*pi*x)}
  time: {end: 0.25}
  integrals: {of: {error: (chi - 2 - sin(2*pi*(x - t)))^2}}
)");
  EXPECT_LT(std::sqrt(results.at("error")), 1e-4);
}

TEST(Rans, TheDistanceToACylinderAndASphereConvergesAtTheOrderOfTheGeometry) {
  const std::string deck = R"(
solver: flow
flow:
  mesh: {box: {lower: [1, -0.7], upper: [2, 0.7], map: {x: x*cos(y + x/4), y: x*sin(y + x/4)}}}
  equations: rans
  gas: {viscosity: 1}
  initial: {rho: 1, p: 1}
  time: {dt: 1e-9, end: 1e-9}
  boundaries: {x-lower: {type: adiabatic-wall}, x-upper: {type: slip-wall}, y-lower: {type: slip-wall}, y-upper: {type: slip-wall}}
  integrals: {of: {error: '(wall_distance - sqrt(x^2 + y^2 + z^2) + 1)^2*(abs(atan2(y, x) - 0.25) < 0.35)'}}
)";
  const Strings sphere = {"flow.mesh.box={lower: [1, -0.7, -0.5], upper: [2, 0.7, 0.5]}",
                          "flow.mesh.box.map={x: x*cos(y + x/4)*cos(z), y: x*sin(y + x/4)*cos(z), z: x*sin(z)}",
                          "flow.boundaries.z-lower.type=slip-wall", "flow.boundaries.z-upper.type=slip-wall"};
  for (const int dim : {2, 3}) {
    for (const int geometry : {1, 2, 3}) {
      const auto error = [&](int cells) {
        return run_deck(deck, followed_by(dim == 3 ? sphere : Strings(),
                                          {fmt::format("flow.mesh.box.cells=[2, {}]",
                                                       fmt::join(std::vector(dim - 1, cells), ", ")),
                                           fmt::format("flow.mesh.box.order={}", geometry), "flow.order=4"}))
            .at("error");
      };
      EXPECT_GT(std::log2(error(4) / error(8)) / 2, geometry + 0.7) << dim << ' ' << geometry;
    }
  }
}

// The plate's nearest image is across the periodic sides.
TEST(Rans, TheDistanceReachesAcrossPeriodicSides) {
  const Results results = run_deck(R"(
solver: flow
flow:
  mesh: {box: {cells: [4, 4], periodic: [x], map: {x: x + 3*y}}}
  equations: rans
  gas: {viscosity: 1}
  initial: {rho: 1, p: 1}
  time: {dt: 1e-9, end: 1e-9}
  boundaries: {y-lower: {type: adiabatic-wall}, y-upper: {type: slip-wall}}
  integrals: {of: {error: abs(wall_distance - y)}}
)");
  EXPECT_LT(results.at("error"), 1e-12);
}

std::string outside_deck(const std::string& mesh, const std::string& rest) {
  return fmt::format(
      "solver: flow\nflow:\n  mesh: {{file: '{}'}}\n  equations: rans\n  time: {{steady: {{tolerance: 1e-8}}}}{}",
      outside_file("data/rans/" + mesh).string(), rest);
}

// The values are CFL3D's, from NASA's Turbulence Modeling Resource.
TEST(Rans, ThePlateHasNasasDragFrictionAndProfile) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/rans/plate-35x25.su2.xz");
  const TemporaryFolder folder;
  const Results results = run_deck(folder, outside_deck("plate-35x25.su2.xz", R"(
  order: 2
  free-stream: {mach: 0.2, temperature: 300, reynolds: 5e6}
  boundaries:
    wall: {type: adiabatic-wall}
    symmetry: {type: slip-wall}
    inlet: {type: total-pressure-inlet, p: 1.02828*p_inf, temperature: 1.008*T_inf}
    outlet: {type: subsonic-outlet, p: p_inf}
    farfield: {type: far-field}
  forces: {wall: {reference: {length: 2}}}
  surfaces: {wall: {of: {cf: shear_x/q_inf}}}
  probes:
    at: {y10: [0.970084, 10/183900], y100: [0.970084, 100/183900], y1000: [0.970084, 1000/183900]}
    of: {u-plus: u/(speed_inf*sqrt(0.00270562/2))}
)"));
  EXPECT_NEAR(results.at("wall.cd"), 0.00285985, 0.005 * 0.00285985);
  EXPECT_LE(results.at("iterations"), 40);
  const auto rows = read_table(folder / "out/surfaces-wall.csv");
  const double x = 0.970084;
  const auto before = std::adjacent_find(rows.begin(), rows.end(),
                                         [&](const auto& a, const auto& b) { return (a[1] - x) * (b[1] - x) <= 0; });
  ASSERT_NE(before, rows.end());
  const auto &a = before[0], &b = before[1];
  EXPECT_NEAR(a.back() + (b.back() - a.back()) * (x - a[1]) / (b[1] - a[1]), 0.00270562, 0.005 * 0.00270562);
  for (const auto& [probe, u_plus] : {std::pair{"y10", 8.953}, {"y100", 16.347}, {"y1000", 23.009}})
    EXPECT_NEAR(results.at(probe + std::string(".u-plus")), u_plus, 0.01 * u_plus) << probe;
}

TEST(Rans, TheAerofoilAtTenDegreesHasNasasLiftAndDrag) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/rans/naca0012-113x33.su2.xz");
  const Results results = run_deck(outside_deck("naca0012-113x33.su2.xz", R"(
  order: 2
  free-stream: {mach: 0.15, temperature: 300, reynolds: 6e6, degrees: 10}
  boundaries: {airfoil: {type: adiabatic-wall}, farfield: {type: far-field}}
  forces: {airfoil: {}}
)"),
                                   {"flow.mesh.curve=[airfoil]"});
  EXPECT_NEAR(results.at("airfoil.cl"), 1.090647, 0.01 * 1.090647);
  EXPECT_NEAR(results.at("airfoil.cd"), 0.0122623, 0.015 * 0.0122623);
  EXPECT_LE(results.at("iterations"), 60);
}

}  // namespace
}  // namespace yoke::test
