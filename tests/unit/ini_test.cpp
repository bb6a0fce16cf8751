#include <yaml-cpp/yaml.h>

#include <cmath>
#include <regex>

#include "convert/convert.hpp"
#include "definition.hpp"
#include "support/support.hpp"

namespace yoke::test {
namespace {

using namespace flow::pyfr;
using testing::Not;

const std::string plain = R"([constants]
gamma = 1.4
mu = 0.01
Pr = 0.72
[solver]
system = navier-stokes
order = 2
[solver-time-integrator]
scheme = rk4
controller = none
tend = 1
dt = 0.001
[solver-interfaces]
riemann-solver = rusanov
ldg-beta = 0.5
ldg-tau = 0.1
[soln-bcs-wall]
type = no-slp-adia-wall
[soln-ics]
rho = 1
u = 0
v = 0
p = 2 + x
)";

std::string with(const std::string& section, const std::string& keys, const std::string& text = plain) {
  return replaced(text, "[" + section + "]\n", "[" + section + "]\n" + keys + "\n");
}

std::string deck_of(const std::string& text, const std::string& boundary = "Wall", int dim = 2) {
  return convert(parse_ini("case.ini", text), {"/a.msh", dim, {dim == 2 ? "quad" : "hex"}, {{boundary, 7, true}}});
}

std::string refusal_of(const std::string& text) {
  return error_of([&] { deck_of(text); });
}

Value flow_of(const std::string& text, int dim = 2) {
  return validated(fr::solver_options(flow::define_flow()), YAML::Dump(YAML::Load(deck_of(text, "Wall", dim))["flow"]));
}

/// At x, y, z, t = 2, 3, 5, 7, where rho, u, v, w, p = 2, 3, 4, 0, 10.
double value_of(const Value& options, const Value& expression, int dim = 2) {
  const double inputs[fr::input_count(5)] = {2, 3, 5, 7, 2, 3, 4, dim == 2 ? 10.0 : 0.0, 10};
  double value = 0;
  Scope scope = fr::make_scope(flow::define_model(options, {}).system, options, dim);
  evaluate(scope.compile({expression}, scope.input_count()).code.data(), inputs, &value);
  return value;
}

double initial_u(const std::string& formula, const std::string& text) {
  const Value options = flow_of(replaced(text, "\nu = 0\n", "\nu = " + formula + "\n"));
  return value_of(options, options["initial"]["u"]);
}

TEST(Ini, PlainCaseGivesAShortDeckWithoutDefaults) {
  EXPECT_EQ(deck_of(plain), R"(# Converted from the PyFR case case.ini.

solver: flow
flow:
  mesh: {file: /a.msh}
  equations: navier-stokes
  gas: {viscosity: 0.01}
  order: 2
  riemann: rusanov
  ldg: {tau: 0.1}
  initial: {rho: 1, p: 2 + x}
  boundaries:
    Wall: {type: adiabatic-wall}
  time: {dt: 0.001, end: 1}
)");
}

TEST(Ini, EveryWayOfSavingGivesTheSameDeck) {
  const auto everywhere = [](const char* from, const char* to) {
    return std::regex_replace(plain, std::regex(from), to);
  };
  for (const std::string& text :
       {as_windows_text(plain), everywhere("\n", "\r"), everywhere(" ", "\t"), everywhere(" ", "\xC2\xA0"),
        everywhere(" = ", ":"), everywhere("\n", " ; a = b\n"), everywhere("\n", "\t# [c]\n\n; d\n"),
        "  " + everywhere("\n", "\n  "), everywhere(" = ", " =\n\t"), replaced(plain, "2 + x\n", "2\n  ; why\n\n  +x"),
        "[DEFAULT]\norder = 2\ndt = 5\n" + replaced(plain, "order = 2\n", "")}) {
    EXPECT_EQ(deck_of(text), deck_of(plain)) << text;
  }
}

TEST(Ini, MalformedTextIsRefusedAtItsLine) {
  EXPECT_THAT(refusal_of("a = 1\n"), HasSubstr("case.ini:1: this comes before the first [section]"));
  EXPECT_THAT(refusal_of("[a]\r\nb\r\n"), HasSubstr("case.ini:2: this is neither"));
  EXPECT_THAT(refusal_of("[a]\nb = 1\nb = 2\n"), HasSubstr("case.ini:3: [a] b is repeated from line 2"));
  EXPECT_THAT(refusal_of("[a]\n[a]\n"), HasSubstr("case.ini:2: [a] is repeated from line 1"));
  EXPECT_THAT(refusal_of(std::string("[\0a\0]\0", 6)), HasSubstr("UTF-8"));
  EXPECT_THAT(refusal_of(replaced(plain, "2 + x", "%(q)")), HasSubstr("case.ini:23: [soln-ics] p: this % starts no"));
  EXPECT_THAT(refusal_of(replaced(plain, "2 + x", "%(q)s")), HasSubstr("no key \"q\""));
}

TEST(Ini, CyclesAndExponentialExpansionMeetALimit) {
  const std::string text = replaced(plain, "2 + x", "1%(k9)s");
  EXPECT_THAT(refusal_of(text + "k9 = %(p)s\n"), HasSubstr("limit of 10 levels"));
  for (const std::string leaf : {"+1", ""}) {
    std::string keys = "k0 = " + leaf;
    for (int level = 1; level <= 9; ++level) {
      keys += fmt::format("\nk{} = ", level);
      for (int copy = 0; copy < 20; ++copy) keys += fmt::format("%(k{})s", level - 1);
    }
    EXPECT_THAT(refusal_of(text + keys), HasSubstr("limit of 1 MiB"));
  }
}

TEST(Ini, ReferencesKeepTheMeaningOfPastedText) {
  const std::string text = plain + "sum = x + y\nproduct = x*y\nminus = -y\ndigits = 2\nf = sqrt\nboth = %(sum)s*2\n";
  const std::vector<std::pair<std::string, double>> formulas = {
      {"2*%(sum)s", 7},    {"%(sum)s*2", 8},      {"1 - %(sum)s", 2},      {"-%(sum)s", 1},       {"2*(%(sum)s)", 10},
      {"1 + %(sum)s", 6},  {"4/%(product)s", 6},  {"4/-%(product)s", -6},  {"4*%(product)s", 24}, {"x %(minus)s", -1},
      {"x*%(minus)s", -6}, {"1e%(digits)s", 100}, {"1e-%(digits)s", 0.01}, {"%(f)s(9)", 3},       {"1 + %(both)s", 9},
      {"(x) - (y)", -1},   {"1/2", 0.5},          {"fmax(x, y)", 3}};
  for (const auto& [formula, value] : formulas) EXPECT_DOUBLE_EQ(initial_u(formula, text), value) << formula;
  EXPECT_EQ(flow_of(replaced(text, "2 + x", "exp(%(sum)s)"))["define"]["sum"].text(), "x + y");
}

TEST(Ini, NamesThatADeckReservesAreChanged) {
  const std::string text = with("constants", "prandtl = 3\nt = 5\nt_2 = 7\nnull = 11") + "my-part = y\n";
  EXPECT_DOUBLE_EQ(initial_u("prandtl*t*t_2*null*Pr*mu*%(my-part)s*%(p)s", text),
                   3 * 5 * 7 * 11 * 0.72 * 0.01 * 3 * 2 + 2);
}

TEST(Ini, BadExpressionsAreRefused) {
  for (const std::string& formula :
       Strings{"x^2", "x**2", "x %% 2", "2 x", "(x", "pow(x)", "j0(x)", "t", "z", "rho", "third", "1e999", "",
               std::string(999, '(') + "1" + std::string(999, ')')}) {
    EXPECT_THAT(refusal_of(replaced(with("constants", "third = 1/3"), "2 + x", formula)),
                HasSubstr("case.ini:24: [soln-ics] p: "))
        << formula;
  }
}

TEST(Ini, SourcesAreOfConservedVariables) {
  const Value options = flow_of(plain + "[solver-plugin-source]\nrho = t\nrhou = 1/rhov\nrhov = 0\nE = 2*E\n");
  EXPECT_DOUBLE_EQ(value_of(options, options["source"]["mass"]), 7);
  EXPECT_DOUBLE_EQ(value_of(options, options["source"]["momentum-x"]), 1.0 / 8);
  EXPECT_DOUBLE_EQ(value_of(options, options["source"]["energy"]), 2 * (10 / 0.4 + 2 * 25 / 2.0));
}

TEST(Ini, TemperaturesAreEnthalpiesOverCp) {
  for (const std::string cp : {"", "cp = 4\n"}) {
    std::string text =
        with("solver", "viscosity-correction = sutherland", with("constants", cp + "cpTref = 8\ncpTs = 2"));
    text = replaced(text, "no-slp-adia-wall",
                    "no-slp-isot-wall\ncpTw = " + std::string(cp.empty() ? "4" : "cp") + "*2 + 4");
    const Value options = flow_of(text);
    const double heat = options["gas"]["cp"].number();
    EXPECT_DOUBLE_EQ(heat * value_of(options, options["boundaries"]["Wall"]["temperature"]), 12);
    EXPECT_DOUBLE_EQ(heat * options["gas"]["sutherland"]["reference-temperature"].number(), 8);
    EXPECT_DOUBLE_EQ(heat * options["gas"]["sutherland"]["temperature"].number(), 2);
  }
}

TEST(Ini, InletAnglesGiveADirection) {
  const Value options = flow_of(
      replaced(plain, "no-slp-adia-wall", "sub-in-ftpttang\npt = 2\ncpTt = 3\ntheta = 20 + 10\nphi = 60") + "w = 0", 3);
  const Value inlet = options["boundaries"]["Wall"];
  EXPECT_NEAR(value_of(options, inlet["u"], 3), 0.75, 1e-15);
  EXPECT_NEAR(value_of(options, inlet["v"], 3), std::sqrt(3) / 4, 1e-15);
  EXPECT_NEAR(value_of(options, inlet["w"], 3), 0.5, 1e-15);
}

TEST(Ini, SchemeAndControllerKeepTheirValues) {
  std::string text =
      replaced(with("solver", "anti-alias = surf-flux , flux\nshock-capturing = entropy-filter"), "= 0.5", "= 0");
  EXPECT_THAT(deck_of(text + "[solver-entropy-filter]\nd-min = 1\np-min = 2\ne-tol = 3\nniters = 4"),
              AllOf(HasSubstr("ldg: {beta: 0, tau: 0.1}\n  anti-alias: [flux, surface-flux]"),
                    HasSubstr("{least-density: 1, least-pressure: 2, tolerance: 3, bisections: 4}")));
  text = replaced(plain, "rk4\ncontroller = none",
                  "rk34\ncontroller = pi\natol = 1\nrtol = 2\nerrest-norm = uniform\n"
                  "dt-max = 3\nsafety-fact = 0.5\nmin-fact = 0.25\nmax-fact = 4");
  const Value control = yaml(deck_of(text))["flow"]["time"]["control"];
  Strings entries;
  for (const Value& entry : control.items()) entries.push_back(entry.key() + " " + entry.text());
  EXPECT_EQ(entries, (Strings{"atol 1", "rtol 2", "norm max", "max-dt 3", "safety 0.5", "least-factor 0.25",
                              "greatest-factor 4"}));
}

TEST(Ini, MonitorsKeepTheirValuesAndThoseOfAKindMerge) {
  const std::string deck = deck_of(plain + R"(
[soln-plugin-sampler-a]
nsteps = 6
samp-pts = [(1, 2),
            [3., -4e-1],]
[soln-plugin-sampler-b]
nsteps = 4
samp-pts = ((5, 6),)
[soln-plugin-integrate]
nsteps = 7
norm = 1
int-t = u
[soln-plugin-fluidforce-wall]
nsteps = 8
morigin = (1, 0)
[soln-plugin-residual]
nsteps = 9
[soln-plugin-dtstats]
[soln-plugin-tavg]
nsteps = 3
tstart = 0.5
dt-out = 0.25
mode = continuous
avg-uu = u*u
[soln-plugin-writer]
dt-out = 0.125
[soln-plugin-writer-skin]
dt-out = 0.125
region = wall
)");
  EXPECT_THAT(deck, HasSubstr(R"(
  integrals:
    every-steps: 7
    of: {t_2: abs(u)}
  probes:
    every-steps: 2
    at: {point-1: [1, 2], point-2: [3, -0.4], point-3: [5, 6]}
  forces:
    Wall: {every-steps: 8, about: [1, 0]}
  residuals: {every-steps: 9}
  steps: {every-steps: 1}
  averages:
    of: {uu: u*u}
    from: 0.5
    sample-steps: 3
    every: 0.25
  fields: {every: 0.125, boundaries: [Wall]}
checkpoint: {every: 0.125}
)"));
}

TEST(Ini, OneMessageNamesAllThatCannotBeHonoured) {
  const std::string text = with("solver-time-integrator", "tstart = 1", with("solver", "ordre = 3")) + R"([soln-filter]
nsteps = 5
[solver-elements-quad]
soln-pts = gauss-legendre-lobatto
[solver-elements-tri]
soln-pts = alpha-opt
[soln-plugin-integrate]
nsteps = 1
region = box((0, 0), (1, 1))
quad-deg = 9
norm = inf
int-a = p
[soln-plugin-tavg]
std-mode = all
fun-avg-a = 1
[soln-plugin-sampler]
samp-pts = [(1, 2, 3)]
[soln-plugin-fluidforce]
[soln-plugin-writer]
post-action = plot
[soln-plugin-fwh]
)";
  const std::string message = refusal_of(text);
  for (const char* part :
       {"6: [solver] ordre", "10: [solver-time-integrator] tstart", "26: [soln-filter]",
        "29: [solver-elements-quad] soln-pts", "34: [soln-plugin-integrate] region",
        "35: [soln-plugin-integrate] quad-deg", "36: [soln-plugin-integrate] norm", "39: [soln-plugin-tavg] std-mode",
        "40: [soln-plugin-tavg] fun-avg-a", "42: [soln-plugin-sampler] samp-pts", "43: [soln-plugin-fluidforce]",
        "45: [soln-plugin-writer] post-action", "46: [soln-plugin-fwh]"}) {
    EXPECT_THAT(message, HasSubstr(std::string("case.ini:") + part));
  }
  EXPECT_THAT(message, AllOf(Not(HasSubstr("elements-tri")), Not(HasSubstr("--drop solver-time"))));
}

TEST(Ini, KeysThatPyfrIgnoresAreNoted) {
  EXPECT_THAT(deck_of(with("soln-bcs-wall", "u = 1")), HasSubstr("# [soln-bcs-wall] u is left out"));
}

TEST(Ini, NamesStayTextInTheDeck) {
  for (const std::string name : {"a: b", "*a", "&a", "null", "a, b}", "- a", "\"a", "a\tb", "!a", "~", "a?"}) {
    const Value boundaries = yaml(deck_of(replaced(plain, "bcs-wall", "bcs-" + name), name))["flow"]["boundaries"];
    EXPECT_EQ(boundaries.items().at(0).key(), name);
  }
  const std::string deck = convert(parse_ini("a\nplugins: [b]\rtags: [c]", plain), {"/a.msh", 2, {"quad"}, {{"wall"}}});
  EXPECT_EQ(yaml(deck).items().size(), 2);
}

}  // namespace
}  // namespace yoke::test
