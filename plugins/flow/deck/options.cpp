#include "deck/options.hpp"

#include "element/line.hpp"
#include "mesh/geometry.hpp"

namespace yoke::flow {
namespace {

Option box_options() {
  const auto corner = [](const char* name, const char* help) {
    return Option::list(name, help, Option::expression("", "")).between(2, 3).optional();
  };
  const auto coordinate = [](const char* name) {
    return Option::expression(name, std::string("The node's new ") + name + ".").defaults_to(name);
  };
  return Option::group(
             "box", "A built-in box. Its sides are named x-lower, x-upper, y-lower and so on.",
             {Option::list("cells", "Elements along each axis.", Option::integer("", "").at_least(1)).between(2, 3),
              corner("lower", "The lowest corner; 0 on each axis unless given."),
              corner("upper", "The highest corner; 1 on each axis unless given."),
              Option::list("periodic", "The axes whose two sides are joined.", Option::choice("", "", {"x", "y", "z"}))
                  .defaults_to("[]"),
              Option::choice("elements", "What fills each cell; a quad or a hex unless given. `mixed` has every shape.",
                             {"quads", "triangles", "hexes", "tetrahedra", "prisms", "pyramids", "mixed"})
                  .optional(),
              Option::integer("order", "The degree to which elements curve with the map.")
                  .between(1, max_geometric_order)
                  .defaults_to("1"),
              Option::group("map", "Moves each node, to stretch or distort the box.",
                            {coordinate("x"), coordinate("y"), coordinate("z")})})
      .optional();
}

Option gas_options() {
  return Option::group(
      "gas", "An ideal gas. Expressions can use the keys that are numbers.",
      {Option::number("gamma", "The ratio of specific heats.").above(1).defaults_to("1.4"),
       Option::number("viscosity", "Dynamic viscosity; navier-stokes needs it.").at_least(0).optional(),
       Option::number("prandtl", "The Prandtl number.").above(0).defaults_to("0.72"),
       Option::number("cp", "Specific heat at constant pressure; any temperature needs it.").above(0).optional(),
       Option::group("sutherland", "Makes the viscosity follow Sutherland's law.",
                     {Option::number("reference-temperature", "Where the viscosity has its given value.").above(0),
                      Option::number("temperature", "Sutherland's constant; air has 110.4 K.").at_least(0)})
           .optional()});
}

Option riemann_option(const std::vector<RiemannKind>& kinds) {
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const RiemannKind& kind : kinds) names.push_back(kind.name);
  return Option::choice("riemann", "The inviscid flux between elements.", names).defaults_to("rusanov");
}

Option boundary_options(const std::vector<BoundaryKind>& kinds) {
  std::vector<Option> types;
  types.reserve(kinds.size());
  for (const BoundaryKind& kind : kinds) types.push_back(kind.options);
  return Option::map("boundaries", "A condition for each boundary. Its values may depend on x, y, z and t.",
                     Option::variant("NAME", "A physical group of the mesh, or a side of the box.", std::move(types)))
      .defaults_to("{}");
}

Option source_options() {
  const auto term = [](const char* name, const char* help) { return Option::expression(name, help).defaults_to("0"); };
  return Option::group("source", "Added to the time derivative. It may depend on x, y, z, t, rho, u, v, w and p.",
                       {term("mass", "For density."), term("momentum-x", "For momentum along x."),
                        term("momentum-y", "For momentum along y."), term("momentum-z", "For momentum along z, in 3D."),
                        term("energy", "For total energy per volume.")})
      .optional();
}

Option initial_options() {
  std::vector<Option> keys = state_keys({GivenRho, GivenU, GivenV, GivenW, GivenP});
  keys.push_back(Option::boolean("project", "Take its L2 projection, and not its values at the solution points.")
                     .defaults_to("false"));
  return Option::group("initial", "The state at t = 0, as functions of x, y and z.", keys);
}

Option filter_options() {
  return Option::group(
      "entropy-filter", "The bounds that the filter keeps at solution and face points.",
      {Option::number("least-density", "In the deck's units.").above(0).defaults_to("1e-6"),
       Option::number("least-pressure", "In the deck's units.").above(0).defaults_to("1e-6"),
       Option::number("tolerance", "How far log(p / rho^gamma) may fall in a stage below the least nearby.")
           .at_least(0)
           .defaults_to("1e-6"),
       Option::integer("bisections", "In the search for the least damping. Fewer damp more, and cost less.")
           .between(1, 20)
           .defaults_to("2")});
}

Option time_options() {
  return Option::group(
      "time", "Explicit time stepping.",
      {Option::choice("scheme", "The Runge-Kutta scheme; all but rk4 need only two registers.",
                      {"rk4", "tvd-rk3", "rk34", "rk45"})
           .defaults_to("rk4"),
       Option::either("dt", "The time step, or with `control` the first. `auto` follows a CFL estimate.",
                      {Option::choice("", "", {"auto"}), Option::number("", "").above(0)})
           .defaults_to("auto"),
       Option::number("cfl", "The part of the estimated stable step that `auto` takes.").above(0).defaults_to("0.8"),
       Option::group(
           "control", "Chooses each step so that the error of rk34 or rk45 stays within these tolerances.",
           {Option::number("atol", "Absolute, for each conserved variable.").above(0),
            Option::number("rtol", "Relative.").at_least(0),
            Option::choice("norm", "Whether they hold in the root mean square, or at every point.", {"rms", "max"})
                .defaults_to("rms"),
            Option::number("max-dt", "The longest step; no limit unless given.").above(0).optional(),
            Option::number("safety", "The part of the step that the error allows which is taken.")
                .between(0, 1)
                .above(0)
                .defaults_to("0.8"),
            Option::number("least-factor", "The most that a step shrinks at once.")
                .between(0, 0.999)
                .above(0)
                .defaults_to("0.3"),
            Option::number("greatest-factor", "The most that it grows.").at_least(1).defaults_to("2.5")})
           .optional(),
       Option::number("end", "The final time.").at_least(0).stopping_rule()});
}

Option exchange_options() {
  return Option::group("halo", "For measuring what the exchange between ranks costs. Neither key changes a result.",
                       {Option::boolean("overlap", "Compute interior elements while faces travel.").defaults_to("true"),
                        Option::boolean("periodic-through-mpi", "Send periodic faces through MPI even within a rank.")
                            .defaults_to("false")});
}

}  // namespace

Option options(const Parts& parts) {
  std::vector<Option> keys = {
      Option::group("mesh", "A file or a box.",
                    {Option::path("file", "A Gmsh mesh: 2.2 or 4.1, text or binary, plain, .gz or .xz.").optional(),
                     box_options()})
          .mandatory(),
      Option::choice("equations", "The equations to solve.", {"euler", "navier-stokes"}),
      gas_options().names_constants(),
      Option::integer("order", "The degree of each element's polynomial.").between(1, max_order).defaults_to("3"),
      riemann_option(parts.physics.riemann_solvers),
      Option::group("ldg", "The viscous flux between elements.",
                    {Option::number("beta", "Its bias to one side; 0.5 and -0.5 are fastest.")
                         .between(-0.5, 0.5)
                         .defaults_to("0.5"),
                     Option::number("tau", "Its penalty on jumps, a speed.").at_least(0).defaults_to("0.1")}),
      Option::list("anti-alias", "The fluxes to over-integrate.", Option::choice("", "", {"flux", "surface-flux"}))
          .defaults_to("[]"),
      Option::choice("shock-capturing", "How shocks are kept physical.", {"none", "entropy-filter"})
          .defaults_to("none"),
      filter_options(),
      Option::choice("kernels", "`general` keeps quads and hexes from their fused kernels, to compare the two.",
                     {"auto", "general"})
          .defaults_to("auto"),
      Option::map("define", "Names for use in later expressions.", Option::expression("NAME", "What it stands for."))
          .defaults_to("{}")
          .names_constants(),
      initial_options(),
      boundary_options(parts.physics.boundaries),
      source_options(),
      time_options()};
  for (const MonitorKind& kind : parts.monitors) keys.push_back(kind.options);
  keys.push_back(exchange_options());
  return Option::group("flow", "Compressible Euler and Navier-Stokes equations, by flux reconstruction.", keys);
}

}  // namespace yoke::flow
