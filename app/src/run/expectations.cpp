#include "run/expectations.hpp"

#include <fmt/format.h>

#include <cmath>

namespace yoke {

std::vector<std::string> missed_expectations(const Value& expect, const std::map<std::string, double>& results) {
  std::vector<std::string> produced;
  produced.reserve(results.size());
  for (const auto& result : results) produced.push_back(result.first);

  std::vector<std::string> misses;
  for (const Value& entry : expect.items()) {
    const std::string where = fmt::format("{}:{}: {}", entry.location().file, entry.location().line, entry.key());
    const auto found = results.find(entry.key());
    if (found == results.end()) {
      misses.push_back(fmt::format("{}: the run has no such result. {}", where, suggest_name(entry.key(), produced)));
      continue;
    }
    const double expected = entry["value"].number();
    const double tolerance = entry["atol"].number() + entry["rtol"].number() * std::abs(expected);
    const double difference = std::abs(found->second - expected);
    if (difference <= tolerance) continue;
    misses.push_back(fmt::format("{}: expected {}, found {}: off by {:.3g}, with a tolerance of {:.3g}", where,
                                 expected, found->second, difference, tolerance));
  }
  return misses;
}

}  // namespace yoke
