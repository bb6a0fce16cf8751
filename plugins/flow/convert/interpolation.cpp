#include "convert/interpolation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <yoke/error.hpp>

namespace yoke::flow::pyfr {

const Expansion& Interpolator::expand(const IniSection& section, const IniEntry& entry, int level) {
  if (has_expanded(entry)) return known_.at(&entry);
  const auto error = [&](const std::string& problem, const std::string& remedy) {
    return InputError({file_, entry.line}, fmt::format("[{}] {}: {}", section.name, entry.key, problem), remedy);
  };
  const auto check_depth = [&](int depth) {
    constexpr int max_depth = 10;  // configparser's own.
    if (depth <= max_depth) return;
    throw error(fmt::format("%(name)s nests beyond the limit of {} levels", max_depth),
                "Look for a key that refers to itself, perhaps by way of others.");
  };
  check_depth(level);

  Expansion result;
  result.source_bytes = entry.value.size();
  std::string_view rest = entry.value;
  for (std::size_t sign = rest.find('%'); sign != rest.npos; sign = rest.find('%')) {
    result.text += rest.substr(0, sign);
    rest.remove_prefix(sign);
    if (starts_with(rest, "%%")) {
      result.text += '%';
      rest.remove_prefix(2);
      continue;
    }
    const std::size_t close = rest.find(')');
    if (!starts_with(rest, "%(") || close == rest.npos || !starts_with(rest.substr(close), ")s")) {
      throw error("this % starts no %(name)s", "Write %(name)s with its s, or %% for the sign itself.");
    }
    const std::string key(rest.substr(2, close - 2));
    rest.remove_prefix(close + 2);
    const IniEntry* target = section.find(key);
    if (target == nullptr) {
      throw error(fmt::format("this section has no key \"{}\"", key), "Add it. A constant needs no %( )s round it.");
    }
    const Expansion& part = expand(section, *target, level + 1);
    result.depth = std::max(result.depth, part.depth + 1);
    check_depth(result.depth);
    result.source_bytes += part.source_bytes;
    inserted_bytes_ += part.source_bytes;
    if (inserted_bytes_ > max_ini_bytes) {
      throw error("the file's %(name)s expand beyond the limit of 1 MiB", "Repeat less: in a deck, use define.");
    }
    result.references.push_back({key, result.text.size(), result.text.size() + part.text.size()});
    result.text += part.text;
  }
  result.text += rest;
  return known_[&entry] = std::move(result);
}

}  // namespace yoke::flow::pyfr
