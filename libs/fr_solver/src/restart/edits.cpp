#include "restart/edits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <yoke/expression.hpp>

namespace yoke::fr {
namespace {

/// The entries of `of` and `at` keep their order, which is that of columns and rows.
std::string spelt_out(const Value& value, const std::optional<Value>& earlier, std::set<std::string>& names) {
  if (value.is_number()) return fmt::format("{}", value.number());
  if (value.is_text()) {
    std::string text = value.text();
    for (const std::string& name : names_in(text)) names.insert(name);
    text.erase(std::remove_if(text.begin(), text.end(), [](unsigned char c) { return std::isspace(c); }), text.end());
    return text;
  }
  const bool is_ordered = value.is_list() || value.key() == "of" || value.key() == "at";
  std::vector<std::string> parts;
  for (const Value& item : value.items()) {
    const std::string& key = item.key();
    const bool was_there = earlier && !is_ordered && earlier->has(key);
    // A key that an earlier Yoke did not have keeps, by default, what that Yoke did.
    if (earlier && !was_there && item.is_default()) continue;
    if (is_ordered || (key != "every" && key != "every-steps" && key != "sample-steps"))
      parts.push_back(key + ": " + spelt_out(item, was_there ? std::optional((*earlier)[key]) : std::nullopt, names));
  }
  if (!is_ordered) std::sort(parts.begin(), parts.end());
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

}  // namespace

std::string definition_of(const Value& block, const Value& solver, const std::optional<Value>& earlier) {
  std::set<std::string> names;
  const std::string text = spelt_out(block, earlier, names);
  std::set<std::string> used;
  // A name may use only those before it.
  const std::vector<Value> entries = solver["define"].items();
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (names.count(entry->key()) > 0) used.insert(fmt::format("\n{}: {}", entry->key(), spelt_out(*entry, {}, names)));
  }
  return fmt::format("{}{}", text, fmt::join(used, ""));
}

bool is_unchanged(const Value& earlier, const Value& earlier_solver, const Value& block, const Value& solver) {
  return definition_of(earlier, earlier_solver) == definition_of(block, solver, earlier);
}

std::string changed_physics(const SystemDescription& system, const Value& earlier_solver, const Value& solver) {
  std::vector<std::string> keys;
  for (const Option& key : system.keys) {
    if (key->name != "riemann") keys.push_back(key->name);
  }
  for (const std::string& key :
       joined(keys, {"fixed", "initial", "boundaries", "source", "sponges", "inflow-turbulence", "forcing"})) {
    if (solver.has(key) != earlier_solver.has(key)) return key;
    if (!solver.has(key)) continue;
    // The other keys of `forcing` are a monitor's.
    const auto differs = [&](const Value& earlier, const Value& block) {
      return !is_unchanged(earlier, earlier_solver, block, solver);
    };
    const Value earlier = earlier_solver[key];
    if (key == "forcing" ? differs(earlier["direction"], solver[key]["direction"]) ||
                               differs(earlier["mass-flux"], solver[key]["mass-flux"])
                         : differs(earlier, solver[key]))
      return key;
  }
  return "";
}

}  // namespace yoke::fr
