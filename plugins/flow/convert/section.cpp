#include "convert/section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace yoke::flow::pyfr {

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (starts_with(text, "+") && !starts_with(text, "+-")) text.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::vector<std::string> Section::keys(const std::string& prefix) const {
  std::vector<std::string> found;
  if (!exists()) return found;
  for (const IniEntry& entry : source_->entries) {
    if (starts_with(entry.key, prefix)) found.push_back(entry.key);
  }
  return found;
}

const Expansion* Section::require(const std::string& key) {
  known_.insert(key);
  if (has(key)) return &interpolator_.expand(*source_, *source_->find(key));
  if (may_lack_keys) return nullptr;
  if (exists()) {
    refuse(key, "this key is missing");
  } else {
    findings_.refuse({ini_.file}, fmt::format("[{}]: this section is missing", name_));
  }
  return nullptr;
}

std::string Section::text(const std::string& key, const std::optional<std::string>& fallback) {
  known_.insert(key);
  if (fallback && !has(key)) return *fallback;
  const Expansion* value = require(key);
  return value == nullptr ? "" : value->text;
}

std::string Section::choice(const std::string& key, const std::vector<std::string>& choices,
                            const std::optional<std::string>& fallback) {
  std::string value = text(key, fallback);
  if (std::count(choices.begin(), choices.end(), value) > 0) return value;
  if (has(key)) refuse(key, fmt::format("Yoke has no \"{:.80}\", only {}", value, fmt::join(choices, ", ")));
  return "";
}

double Section::number(const std::string& key, const Range& range, std::optional<double> fallback) {
  const std::string written = text(key, fallback ? std::optional<std::string>("") : std::nullopt);
  const auto value = parse_number(written);
  if (value && *value >= range.least && *value <= range.most && (!range.whole || *value == std::floor(*value))) {
    return *value;
  }
  if (has(key)) refuse(key, fmt::format("Yoke needs {}, and this is \"{:.80}\"", range.description, written));
  return fallback.value_or(1);
}

bool Section::flag(const std::string& key) {
  const std::string value = lower_case(text(key, "no"));
  if (value == "1" || value == "yes" || value == "true" || value == "on") return true;
  if (value != "0" && value != "no" && value != "false" && value != "off") refuse(key, "this is not true or false");
  return false;
}

void Section::refuse(const std::string& key, const std::string& problem) {
  known_.insert(key);
  const std::int64_t line = has(key) ? source_->find(key)->line : exists() ? source_->line : 0;
  findings_.refuse({ini_.file, line}, fmt::format("[{}] {}: {}", name_, key, problem), is_essential ? "" : name_);
}

void Section::refuse_whole(const std::string& problem) {
  pass_over_all();
  findings_.refuse({ini_.file, source_->line}, fmt::format("[{}]: {}", name_, problem), is_essential ? "" : name_);
}

void Section::report_unread_keys() {
  if (!exists()) return;
  for (const IniEntry& entry : source_->entries) {
    if (entry.inherited || known_.count(entry.key) > 0 || interpolator_.has_expanded(entry)) continue;
    if (holds_formulas) {
      note(entry.key + " is left out: PyFR does not use it either.");
    } else {
      refuse(entry.key, "Yoke has nothing for this key");
    }
  }
}

}  // namespace yoke::flow::pyfr
