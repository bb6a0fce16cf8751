#include "run/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <yoke/error.hpp>

#include "deck/yaml.hpp"
#include "io/csv_cell.hpp"

namespace yoke {
namespace {

constexpr std::size_t max_runs = 1000;

std::vector<std::string> swept_values(const std::string& list, const Location& where) {
  DeckNode node;
  node.location = where;
  parse_yaml_value('[' + list + ']', node);
  std::vector<std::string> values;
  for (const DeckNode& item : node.children) {
    const std::string value = yaml_on_one_line(item);
    if (std::count(values.begin(), values.end(), value) > 0)
      throw InputError(where, value + " is given twice", "Keep one of the two.");
    values.push_back(value);
  }
  if (values.empty()) throw InputError(where, "there are no values", "Write it as  --sweep flow.order=2,3,4");
  return values;
}

/// Keeps an assignment from leading to another folder.
std::string as_folder_name(const std::string& assignment) {
  std::string name;
  for (const char c : assignment) name += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
  return name;
}

void assign(Sweep::Point& point, const std::string& key, const std::string& value) {
  point.assignments.push_back(fmt::format("{}={}", key, value));
  point.name += (point.name.empty() ? "" : ",") + as_folder_name(point.assignments.back());
}

bool is_speed(const std::string& timing) {
  const std::string rate = "-per-second";
  return timing == "solve-seconds" ||
         (timing.size() > rate.size() && timing.rfind(rate) == timing.size() - rate.size());
}

}  // namespace

std::optional<double> number_in(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Sweep::Sweep(const std::vector<std::string>& arguments) : points_(1) {
  for (const std::string& argument : arguments) {
    const Location where{"--sweep " + argument};
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) throw InputError(where, "there is no =", "Write it as  --sweep flow.order=2,3,4");
    const std::string key = argument.substr(0, equals);
    if (std::count(keys_.begin(), keys_.end(), key) > 0)
      throw InputError(where, "this key is swept twice", "Give all of its values to one --sweep.");
    keys_.push_back(key);
    const std::vector<std::string> values = swept_values(argument.substr(equals + 1), where);
    if (points_.size() * values.size() > max_runs) {
      throw InputError(where,
                       fmt::format("that makes {} runs, and the limit is {}", points_.size() * values.size(), max_runs),
                       "Split the study.");
    }
    std::vector<Point> combined;
    for (const Point& earlier : points_) {
      for (const std::string& value : values) {
        Point& point = combined.emplace_back(earlier);
        point.values.push_back(value);
        assign(point, key, value);
      }
    }
    points_ = std::move(combined);
  }
}

bool Sweep::is_table(const std::string& csv) {
  const auto rows = parse_csv(csv);
  return !rows.empty() && std::count(rows[0].begin() + 1, rows[0].end(), "status") > 0;
}

void Sweep::add_earlier_rows(const std::string& csv) {
  const auto rows = parse_csv(csv);
  const std::vector<std::string> keys(rows[0].begin(), std::find(rows[0].begin() + 1, rows[0].end(), "status"));
  const auto column_of = [&](const std::string& key) {
    return std::find(keys_.begin(), keys_.end(), key) - keys_.begin();
  };
  for (const std::string& key : keys) {
    if (std::count(keys_.begin(), keys_.end(), key) == 0) keys_.push_back(key);
  }
  for (Point& point : points_) point.values.resize(keys_.size());
  auto earlier_end = 0;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    Point earlier{std::vector<std::string>(keys_.size()), {}, {}, {}, false};
    for (std::size_t k = 0; k < std::min(keys.size(), rows[row].size()); ++k)
      earlier.values[column_of(keys[k])] = text_of_cell(rows[row][k]);
    auto same =
        std::find_if(points_.begin(), points_.end(), [&](const Point& one) { return one.values == earlier.values; });
    if (same == points_.end()) {
      for (const std::string& key : keys) {
        if (const std::string& value = earlier.values[column_of(key)]; !value.empty()) assign(earlier, key, value);
      }
      same = points_.insert(points_.end(), std::move(earlier));
    }
    if (same >= points_.begin() + earlier_end) std::rotate(points_.begin() + earlier_end++, same, same + 1);
  }
}

const Sweep::Point& Sweep::add(const std::string& value) {
  Point point{std::vector<std::string>(keys_.size()), {}, {}};
  point.values[0] = value;
  assign(point, keys_[0], value);
  const auto same =
      std::find_if(points_.begin(), points_.end(), [&](const Point& one) { return one.name == point.name; });
  if (same == points_.end()) return points_.emplace_back(point);
  same->is_asked_for = true;
  return *same;
}

double Sweep::distance(const Point& from, const Point& to) const {
  double sum = 0;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    const std::optional<double> a = number_in(from.values[key]), b = number_in(to.values[key]);
    if (!a || !b || a == b) {
      sum += from.values[key] == to.values[key] ? 0 : 1;
      continue;
    }
    double lowest = *a, highest = *a;
    for (const Point& point : points_) {
      lowest = std::min(lowest, number_in(point.values[key]).value_or(lowest));
      highest = std::max(highest, number_in(point.values[key]).value_or(highest));
    }
    sum += std::abs(*a - *b) / (highest - lowest);
  }
  return sum;
}

std::vector<std::vector<std::string>> Sweep::cells(bool for_csv) const {
  std::set<std::string> results;
  std::set<std::string> speeds;
  for (const Point& point : points_) {
    if (!point.summary) continue;
    for (const auto& entry : point.summary->results) results.insert(entry.first);
    for (const auto& entry : point.summary->timing) {
      if (is_speed(entry.first)) speeds.insert(entry.first);
    }
  }
  std::vector<std::vector<std::string>> rows;
  const auto add_text = [&](const auto& texts) {
    for (const std::string& text : texts) rows.back().push_back(for_csv ? csv_cell(text) : text.empty() ? "-" : text);
  };
  const auto add_numbers = [&](const std::set<std::string>& names, const std::map<std::string, double>& found,
                               int digits) {
    for (const std::string& name : names) {
      const auto entry = found.find(name);
      rows.back().push_back(entry == found.end() ? (for_csv ? "" : "-")
                            : for_csv            ? fmt::format("{}", entry->second)
                                                 : fmt::format("{:.{}g}", entry->second, digits));
    }
  };
  rows.emplace_back();
  add_text(keys_);
  rows.back().emplace_back("status");
  add_text(results);
  add_text(speeds);
  for (const Point& point : points_) {
    if (!point.summary) continue;
    rows.emplace_back();
    add_text(point.values);
    rows.back().push_back(point.summary->status);
    // A run that did not finish has the results of some earlier time.
    const std::map<std::string, double> none;
    add_numbers(results, point.summary->status == "done" ? point.summary->results : none, 8);
    add_numbers(speeds, point.summary->timing, 3);
  }
  return rows;
}

std::string Sweep::table() const {
  const auto rows = cells(false);
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      text += fmt::format("{:>{}}{}", row[column], widths[column], column + 1 < row.size() ? "  " : "\n");
  }
  return text;
}

std::string Sweep::csv() const {
  std::string text;
  for (const auto& row : cells(true)) text += fmt::format("{}\n", fmt::join(row, ","));
  return text;
}

}  // namespace yoke
