#include "rans_deck.hpp"

#include <algorithm>
#include <yoke/flow/physics/gas/settings.hpp>

namespace yoke::flow {
namespace {

void check_scheme(const Value& options, const Extensions& extensions) {
  if (options.has("subgrid"))
    options["subgrid"].fail("rans has an eddy viscosity of its own", "Remove this, or use  equations: navier-stokes");
  if (options.has("volume-flux") && options["volume-flux"].text() != "standard")
    options["volume-flux"].fail("rans has no split form", "Remove this key.");
  if (const Value method = options["shock-capturing"]; method.text() == "subcell" || method.text() == "entropy-filter")
    method.fail("rans captures shocks only by artificial viscosity", "Use  shock-capturing: viscosity");
  for (const RiemannKind& kind : extensions.riemann_solvers) {
    if (kind.name == options["riemann"].text())
      options["riemann"].fail("an extension's Riemann solver is not compiled for rans", "Use one of flow's own.");
  }
}

void check_boundaries(const Value& options, const Extensions& extensions) {
  const SolverDefinition rans = define_rans(extensions);
  for (const Value& boundary : options["boundaries"].items()) {
    const BoundaryKind& kind = rans.boundary_kind(boundary["type"].text());
    if (!kind.sample_height.empty())
      boundary["type"].fail("rans resolves the flow down to the wall", "Use adiabatic-wall or isothermal-wall.");
    if (kind.compile)
      boundary["type"].fail("an extension's boundary gives nothing for the turbulence model", "Use one of flow's own.");
  }
}

void refuse_key(const Value& block, const char* key) {
  if (block.has(key))
    block[key].fail("this is for the variable of the turbulence model", "Remove it, or use  equations: rans");
}

std::vector<Value> entries_in(const Value& options, const char* key) {
  return options.has(key) ? options[key].items() : std::vector<Value>();
}

}  // namespace

void check_rans_deck(const Value& options, const Extensions& extensions) {
  check_scheme(options, extensions);
  check_boundaries(options, extensions);
  if (options["gas"].has("viscosity") && options["gas"]["viscosity"].number() == 0)
    options["gas"]["viscosity"].fail("rans needs a viscosity above 0", "Give one, or use  equations: euler");
}

void refuse_rans_keys(const Value& options) {
  refuse_key(options["initial"], "chi");
  if (options["initial"].has("add")) refuse_key(options["initial"]["add"], "chi");
  if (options.has("source")) refuse_key(options["source"], "turbulence");
  for (const Value& source : entries_in(options, "point-sources")) refuse_key(source["rates"], "turbulence");
  for (const Value& sponge : entries_in(options, "sponges")) refuse_key(sponge["towards"], "chi");
  for (const Value& boundary : options["boundaries"].items()) {
    // An extension's type may have such a key of its own.
    const auto types = gas_boundary_types();
    const auto is_its_type = [&](const BoundaryType& type) { return type.name == boundary["type"].text(); };
    if (std::any_of(types.begin(), types.end(), is_its_type)) refuse_key(boundary, "chi");
  }
}

}  // namespace yoke::flow
