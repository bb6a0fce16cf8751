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
std::string spelt_out(const Value& value, std::set<std::string>& names) {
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
    // Released checkpoints' decks do not have this key.
    if (!is_ordered && key == "covariances" && !item.boolean()) continue;
    if (is_ordered || (key != "every" && key != "every-steps" && key != "sample-steps"))
      parts.push_back(key + ": " + spelt_out(item, names));
  }
  if (!is_ordered) std::sort(parts.begin(), parts.end());
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

}  // namespace

std::string definition_of(const Value& block, const Value& solver) {
  std::set<std::string> names;
  const std::string text = spelt_out(block, names);
  std::set<std::string> used;
  // A name may use only those before it.
  const std::vector<Value> entries = solver["define"].items();
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (names.count(entry->key()) > 0) used.insert(fmt::format("\n{}: {}", entry->key(), spelt_out(*entry, names)));
  }
  return fmt::format("{}{}", text, fmt::join(used, ""));
}

std::string changed_physics(const SystemDescription& system, const Value& earlier_solver, const Value& solver) {
  std::vector<std::string> keys;
  for (const Option& key : system.keys) {
    if (key->name != "riemann") keys.push_back(key->name);
  }
  for (const std::string& key : joined(keys, {"fixed", "initial", "boundaries", "source"})) {
    const auto definition = [&](const Value& deck) { return deck.has(key) ? definition_of(deck[key], deck) : ""; };
    if (definition(earlier_solver) != definition(solver)) return key;
  }
  return "";
}

}  // namespace yoke::fr
