#include "deck/case.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "deck/inputs.hpp"

namespace yoke::flow {
namespace {

constexpr const char* add_cp = "Add cp to flow.gas; air has 1005 in SI units.";

PhysicsSettings read_physics(const Value& options) {
  const Value gas = options["gas"];
  PhysicsSettings physics;
  physics.gamma = gas["gamma"].number();
  physics.viscous = options["equations"].text() == "navier-stokes";
  physics.cp = gas.has("cp") ? gas["cp"].number() : 0;
  if (!physics.viscous) return physics;
  if (!gas.has("viscosity"))
    gas.fail("navier-stokes needs a viscosity", "Add it, for example:  gas: {viscosity: 1e-3}");
  physics.viscosity = gas["viscosity"].number();
  physics.prandtl = gas["prandtl"].number();
  if (gas.has("sutherland")) {
    if (physics.cp == 0) gas["sutherland"].fail("this needs the gas's specific heat", add_cp);
    physics.reference_temperature = gas["sutherland"]["reference-temperature"].number();
    physics.sutherland_temperature = gas["sutherland"]["temperature"].number();
  }
  physics.ldg_beta = options["ldg"]["beta"].number();
  physics.ldg_tau = options["ldg"]["tau"].number();
  return physics;
}

void refuse_in_2d(const Value& entry, int dim) {
  if (dim == 2 && !(entry.is_number() && entry.number() == 0)) {
    entry.fail("the mesh is two-dimensional, so nothing can move along z", "Remove this key.");
  }
}

void require_positive(const Value& entry, Scope& scope) {
  const Program program = scope.compile({entry}, InputState);
  if (!program.reads_inputs_from(0) && scope.constant(entry) <= 0) {
    entry.fail(fmt::format("this is {}", scope.constant(entry)), "It must be positive: give an absolute value.");
  }
}

/// Compiles the entries of a state so that each is written to its place among the GivenValues.
Program compile_state(const Value& block, const std::vector<GivenValue>& values, Scope& scope, int dim) {
  std::vector<Value> entries;
  for (const GivenValue value : values) {
    entries.push_back(block[given_names[value]]);
    if (value == GivenW) refuse_in_2d(entries.back(), dim);
    if (value == GivenRho || value == GivenP || value == GivenTemperature) require_positive(entries.back(), scope);
  }
  Program program = scope.compile(entries, InputState);
  for (Instruction& step : program.code) {
    if (step.opcode == Opcode::Output) step.b = values[step.b];
  }
  return program;
}

/// The kernels that an extension compiled for this run, or none for a bundled kind.
std::any kernels_among(const std::vector<CompiledKernels>& compiled, const Value& key, int dim, Precision precision) {
  if (compiled.empty()) return {};
  for (const CompiledKernels& one : compiled) {
    if (one.dim == dim && one.precision == precision) return one.kernels;
  }
  const bool single = precision == Precision::Single;
  key.fail(fmt::format("{} was not compiled for {}D in {} precision", key.text(), dim, single ? "single" : "double"),
           fmt::format("Add  kernels_for<..., {}, {}>()  to its plugin.", single ? "float" : "double", dim));
}

Boundary read_boundary(const Value& entry, const PhysicsSettings& physics, Scope& scope, int dim, Precision precision,
                       const std::vector<BoundaryKind>& kinds) {
  const BoundaryKind& kind = *std::find_if(
      kinds.begin(), kinds.end(), [&](const BoundaryKind& one) { return one.options->name == entry["type"].text(); });
  if (!physics.viscous && (kind.type == BoundaryType::AdiabaticWall || kind.type == BoundaryType::IsothermalWall)) {
    entry.fail("the Euler equations have no no-slip wall", "Use slip-wall, or  equations: navier-stokes");
  }
  if (entry.has("temperature") && physics.cp == 0) entry.fail("a temperature needs the gas's specific heat", add_cp);
  if (kind.type == BoundaryType::Extension) {
    std::vector<Value> values;
    for (const Option& key : kind.options->children) values.push_back(entry[key->name]);
    return {kind.type, kind.role, scope.compile(values, InputState),
            kernels_among(kind.compiled, entry["type"], dim, precision)};
  }
  return {kind.type, kind.role, compile_state(entry, kind.values, scope, dim)};
}

Program read_source(const Value& source, Scope& scope, int dim) {
  refuse_in_2d(source["momentum-z"], dim);
  std::vector<Value> terms = {source["mass"], source["momentum-x"], source["momentum-y"]};
  if (dim == 3) terms.push_back(source["momentum-z"]);
  terms.push_back(source["energy"]);
  return scope.compile(terms, InputGradient);
}

void read_time(const Value& time, Case& flow) {
  flow.tableau = make_tableau(time["scheme"].text(), time.has("control"));
  flow.end = time["end"].number();
  flow.cfl = time["cfl"].number();
  if (time["dt"].is_number()) {
    flow.dt = time["dt"].number();
    check_step_count(time["dt"], flow.end);
  }
  if (!time.has("control")) return;
  const Value control = time["control"];
  if (flow.tableau.error.empty())
    control.fail(time["scheme"].text() + " has no estimate of its error", "Use  scheme: rk45  or rk34.");
  if (flow.filter)
    control.fail("what the entropy filter removes would count as error", "Use  dt: auto  in place of control.");
  flow.control = {control["atol"].number(),           control["rtol"].number(),
                  control["norm"].text() == "max",    control.has("max-dt") ? control["max-dt"].number() : HUGE_VAL,
                  control["safety"].number(),         control["least-factor"].number(),
                  control["greatest-factor"].number()};
  if (control.has("max-dt")) check_step_count(control["max-dt"], flow.end);
}

}  // namespace

void check_step_count(const Value& interval, double end) {
  constexpr double most_steps = 1e12;
  if (end / interval.number() <= most_steps) return;
  interval.fail(fmt::format("the run would take {:.3g} steps, and the limit is 1e12", end / interval.number()),
                "Check this against flow.time.end.");
}

Scope make_scope(const Value& options, int dim) {
  std::vector<std::string> inputs = {"x", "y", "z", "t"};
  inputs.resize(InputCount);
  for (int variable = 0; variable < primitive_count; ++variable) {
    if (variable == GivenW && dim == 2) continue;
    inputs[InputState + variable] = given_names[variable];
    for (int axis = 0; axis < dim; ++axis) {
      inputs[InputGradient + 3 * variable + axis] = fmt::format("grad_{}_{}", given_names[variable], "xyz"[axis]);
    }
  }
  Scope scope(inputs);
  for (const Value& constant : options["gas"].items()) {
    if (constant.is_number()) scope.add_constant(constant.key(), constant.number());
  }
  for (const Value& definition : options["define"].items()) scope.define(definition);
  return scope;
}

Case read_case(const Value& options, int dim, Precision precision, const PhysicsKinds& kinds) {
  Scope scope = make_scope(options, dim);
  Case flow;
  flow.dim = dim;
  flow.order = static_cast<int>(options["order"].integer());
  flow.line = make_reference_line(flow.order);
  for (const Value& part : options["anti-alias"].items())
    (part.text() == "flux" ? flow.anti_aliasing.flux : flow.anti_aliasing.surface_flux) = true;
  flow.general_kernels = options["kernels"].text() == "general";
  if (options["shock-capturing"].text() == "entropy-filter") {
    const Value filter = options["entropy-filter"];
    flow.filter = {filter["least-density"].number(), filter["least-pressure"].number(), filter["tolerance"].number(),
                   static_cast<int>(filter["bisections"].integer())};
  }
  flow.project_initial = options["initial"]["project"].boolean();
  flow.physics = read_physics(options);
  for (const RiemannKind& kind : kinds.riemann_solvers) {
    if (kind.name != options["riemann"].text()) continue;
    flow.physics.riemann = kind.solver;
    flow.flux_kernels = kernels_among(kind.compiled, options["riemann"], dim, precision);
  }
  flow.initial = compile_state(options["initial"], {GivenRho, GivenU, GivenV, GivenW, GivenP}, scope, dim);
  for (const Value& entry : options["boundaries"].items()) {
    flow.boundaries.push_back(read_boundary(entry, flow.physics, scope, dim, precision, kinds.boundaries));
  }
  if (options.has("source")) flow.source = read_source(options["source"], scope, dim);
  read_time(options["time"], flow);
  flow.physics.avoids_jumps = flow.control.has_value();
  flow.overlap = options["halo"]["overlap"].boolean();
  return flow;
}

}  // namespace yoke::flow
