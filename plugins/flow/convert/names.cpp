#include "convert/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace yoke::flow::pyfr {

std::string UniqueNames::take(const std::string& wish) {
  std::string name = wish;
  while (!uses_.emplace(name, 1).second) name = fmt::format("{}_{}", wish, ++uses_[wish]);
  return name;
}

Names::Names(int dim) : dim_(dim) {
  for (const char* name :
       {"x", "y", "z", "t", "pi", "rho", "u", "v", "w", "p", "gamma", "viscosity", "prandtl", "cp"}) {
    names_.take(name);
  }
  for (const std::string& name : gradients()) names_.take(name);

  std::set<std::string> names = visible_[Variables::None] = {"pi"};
  for (int axis = 0; axis < dim; ++axis) names.emplace(1, "xyz"[axis]);
  visible_[Variables::Position] = names;
  names.insert("t");
  visible_[Variables::Time] = names;
  std::set<std::string>& conserved = visible_[Variables::Conserved] = names;
  std::set<std::string>& primitive = visible_[Variables::PrimitiveAndGradients] = names;
  conserved.insert({"rho", "E"});
  primitive.insert({"rho", "p"});
  for (const std::string& velocity : velocities()) {
    conserved.insert("rho" + velocity);
    primitive.insert(velocity);
  }
  for (const std::string& name : gradients()) primitive.insert(name);
}

std::vector<std::string> Names::velocities() const {
  return dim_ == 2 ? std::vector<std::string>{"u", "v"} : std::vector<std::string>{"u", "v", "w"};
}

std::vector<std::string> Names::gradients() const {
  std::vector<std::string> names;
  for (const std::string_view variable : {"rho", "u", "v", "w", "p"}) {
    if (variable == "w" && dim_ == 2) continue;
    for (int axis = 0; axis < dim_; ++axis) names.push_back(fmt::format("grad_{}_{}", variable, "xyz"[axis]));
  }
  return names;
}

void Names::read_constants(Section& constants, const std::map<std::string, std::string>& in_gas) {
  constant_order_ = constants.keys("");
  for (const std::string& key : constant_order_) {
    const bool is_variable =
        visible_[Variables::Conserved].count(key) + visible_[Variables::PrimitiveAndGradients].count(key) > 0;
    if (is_variable && key != "t" && key != "pi") constants.refuse(key, "a variable has this name");
    const bool is_in_gas = in_gas.count(key) > 0;
    constants_[key] = {is_in_gas ? in_gas.at(key) : names_.take(key), parse_number(constants.text(key)), is_in_gas};
  }
}

std::optional<std::string> Names::translate(const std::string& name, Variables variables) {
  const bool is_variable = visible_.at(variables).count(name) > 0;
  // PyFR pastes constants into the text of boundaries and sources, but puts its own pi before a constant's.
  const bool is_built_in = name == "pi" && (variables == Variables::Time || variables == Variables::Conserved);
  if (const auto found = constants_.find(name); found != constants_.end() && !is_built_in) {
    found->second.is_used = true;
    return found->second.value ? std::optional(found->second.name) : std::nullopt;
  }
  if (!is_variable) return std::nullopt;
  if (name == "E") return define(name, fmt::format("p/(gamma - 1) + rho*({}^2)/2", fmt::join(velocities(), "^2 + ")));
  if (starts_with(name, "rho") && name != "rho") return define(name, "rho*" + name.substr(3));
  return name;
}

std::string Names::define(const std::string& key, const std::string& formula) {
  std::string& name = defined_[{key, formula}];
  if (!name.empty()) return name;
  std::string wish = std::isalpha(static_cast<unsigned char>(key[0])) != 0 ? key : "part_" + key;
  std::replace_if(
      wish.begin(), wish.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  name = names_.take(wish);
  definitions_.emplace_back(name, formula);
  return name;
}

YAML::Node Names::definitions() const {
  YAML::Node block(YAML::NodeType::Map);
  for (const std::string& key : constant_order_) {
    const Constant& constant = constants_.at(key);
    if (constant.is_used && constant.value && !constant.is_in_gas) {
      block.force_insert(constant.name, fmt::to_string(*constant.value));
    }
  }
  for (const auto& [name, formula] : definitions_) block.force_insert(name, formula);
  return block;
}

}  // namespace yoke::flow::pyfr
