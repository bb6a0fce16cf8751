#include "parts.hpp"

#include <fmt/format.h>

#include "deck/options.hpp"

namespace yoke::flow {
namespace {

void refuse_same(const std::string& existing, const std::string& added, const char* what) {
  if (existing == added) throw std::invalid_argument(fmt::format("flow already has {} \"{}\"", what, added));
}

void check_boundary_keys(const Option& type) {
  const auto is_given = [](const Option& key) { return key->type == Option::Type::Expression && !key->optional; };
  if (type->type == Option::Type::Group && type->children.size() <= most_boundary_values &&
      std::all_of(type->children.begin(), type->children.end(), is_given)) {
    return;
  }
  throw std::invalid_argument(
      fmt::format("the boundary type \"{}\" must be a group of at most {} expressions, none of them optional",
                  type->name, most_boundary_values));
}

}  // namespace

Parts Parts::with(const std::any& part) const {
  Parts parts = *this;
  if (const auto* solver = std::any_cast<RiemannKind>(&part)) {
    for (const RiemannKind& kind : physics.riemann_solvers) refuse_same(kind.name, solver->name, "a Riemann solver");
    parts.physics.riemann_solvers.push_back(*solver);
  } else if (const auto* boundary = std::any_cast<BoundaryKind>(&part)) {
    for (const BoundaryKind& kind : physics.boundaries)
      refuse_same(kind.options->name, boundary->options->name, "a boundary type");
    check_boundary_keys(boundary->options);
    parts.physics.boundaries.push_back(*boundary);
  } else if (const auto* monitor = std::any_cast<MonitorKind>(&part)) {
    const Option block = options(*this);
    for (const Option& key : block->children) refuse_same(key->name, monitor->options->name, "a key");
    parts.monitors.push_back(*monitor);
  } else {
    throw std::invalid_argument("flow takes only Riemann solvers, boundary types and monitors");
  }
  return parts;
}

}  // namespace yoke::flow
