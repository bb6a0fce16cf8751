#include "run/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <yoke/error.hpp>

#include "deck/yaml.hpp"
#include "io/csv_cell.hpp"

namespace yoke {
namespace {

constexpr std::size_t most_runs = 1000;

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

bool is_speed(const std::string& timing) {
  const std::string rate = "-per-second";
  return timing == "solve-seconds" ||
         (timing.size() > rate.size() && timing.rfind(rate) == timing.size() - rate.size());
}

}  // namespace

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
    if (points_.size() * values.size() > most_runs) {
      throw InputError(
          where, fmt::format("that makes {} runs, and the limit is {}", points_.size() * values.size(), most_runs),
          "Split the study.");
    }
    std::vector<Point> combined;
    for (const Point& earlier : points_) {
      for (const std::string& value : values) {
        Point& point = combined.emplace_back(earlier);
        point.values.push_back(value);
        point.assignments.push_back(fmt::format("{}={}", key, value));
        point.name += (point.name.empty() ? "" : ",") + as_folder_name(point.assignments.back());
      }
    }
    points_ = std::move(combined);
  }
}

std::vector<std::vector<std::string>> Sweep::cells(std::size_t count, bool for_csv) const {
  std::set<std::string> results;
  std::set<std::string> speeds;
  for (std::size_t k = 0; k < count; ++k) {
    for (const auto& entry : points_[k].summary.results) results.insert(entry.first);
    for (const auto& entry : points_[k].summary.timing) {
      if (is_speed(entry.first)) speeds.insert(entry.first);
    }
  }
  std::vector<std::vector<std::string>> rows;
  const auto add_text = [&](const auto& texts) {
    for (const std::string& text : texts) rows.back().push_back(for_csv ? csv_cell(text) : text);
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
  for (std::size_t k = 0; k < count; ++k) {
    rows.emplace_back();
    add_text(points_[k].values);
    rows.back().push_back(points_[k].summary.status);
    // A run that did not finish has the results of some earlier time.
    const std::map<std::string, double> none;
    add_numbers(results, points_[k].summary.status == "done" ? points_[k].summary.results : none, 8);
    add_numbers(speeds, points_[k].summary.timing, 3);
  }
  return rows;
}

std::string Sweep::table(std::size_t count) const {
  const auto rows = cells(count, false);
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

std::string Sweep::csv(std::size_t count) const {
  std::string text;
  for (const auto& row : cells(count, true)) text += fmt::format("{}\n", fmt::join(row, ","));
  return text;
}

}  // namespace yoke
