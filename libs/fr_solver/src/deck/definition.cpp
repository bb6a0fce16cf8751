#include <fmt/format.h>

#include <algorithm>
#include <yoke/fr_solver/deck/definition.hpp>

namespace yoke::fr {
namespace {

auto find_type(const std::vector<BoundaryKind>& kinds, const std::string& name) {
  return std::find_if(kinds.begin(), kinds.end(), [&](const BoundaryKind& kind) { return kind.options->name == name; });
}

bool has_type(const std::vector<BoundaryKind>& kinds, const std::string& name) {
  return find_type(kinds, name) != kinds.end();
}

void check_boundary_keys(const Option& type) {
  const auto is_given = [](const Option& key) { return key->type == Option::Type::Expression && !key->optional; };
  constexpr std::size_t limit = max_boundary_values(1);
  if (type->type == Option::Type::Group && type->children.size() <= limit &&
      std::all_of(type->children.begin(), type->children.end(), is_given))
    return;
  throw std::invalid_argument(fmt::format(
      "the boundary type \"{}\" must be a group of at most {} expressions, none of them optional", type->name, limit));
}

}  // namespace

const BoundaryKind& SolverDefinition::boundary_kind(const std::string& name) const {
  return *find_type(boundaries, name);
}

std::optional<std::string> SolverDefinition::other_variables_in(const Value& earlier, const Value& options) const {
  if (!variable_set || variable_set(earlier) == variable_set(options)) return std::nullopt;
  return fmt::format("this checkpoint has the variables of {}, and the deck those of {}", variable_set(earlier),
                     variable_set(options));
}

void SolverDefinition::add_common_boundaries() {
  if (!has_type(boundaries, "dirichlet"))
    boundaries.emplace_back(BoundaryType{"dirichlet", "The whole state is given. Only the waves that come in feel it.",
                                         system.primitive, Role::BoundaryDiffusion, "velocity"},
                            DirichletBoundary);
  if (!has_type(boundaries, "outflow"))
    boundaries.emplace_back(BoundaryType{"outflow", "Nothing is given, and nothing diffuses through it."},
                            OutflowBoundary);
  if (diffuses && !has_type(boundaries, "neumann"))
    boundaries.emplace_back(
        BoundaryType{"neumann", "What diffuses in through a unit area is given. The rest is as for `outflow`.",
                     system.rates()},
        NeumannBoundary);
}

void SolverDefinition::extend(const std::any& part) {
  const auto taken = [&](const char* what, const std::string& name) {
    return std::invalid_argument(fmt::format("{} already has {} \"{}\"", system.name, what, name));
  };
  if (const auto* boundary = std::any_cast<BoundaryKind>(&part)) {
    if (has_type(boundaries, boundary->options->name)) throw taken("a boundary type", boundary->options->name);
    check_boundary_keys(boundary->options);
    boundaries.push_back(*boundary);
  } else if (const auto* monitor = std::any_cast<MonitorKind>(&part)) {
    const Option block = solver_options(*this);
    for (const Option& key : block->children) {
      if (key->name == monitor->options->name) throw taken("a key", key->name);
    }
    monitors.push_back(*monitor);
  } else {
    throw std::invalid_argument(system.name + " does not take this kind of part");
  }
}

void check_component_count(const char* member, const Variables& variables, int dim, int count) {
  const std::size_t named = keys_of(variables, dim).size();
  if (static_cast<int>(named) != count)
    throw std::invalid_argument(
        fmt::format("in {}D the system's `{}` names {} components, and it has {}", dim, member, named, count));
}

}  // namespace yoke::fr
