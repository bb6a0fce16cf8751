#include <algorithm>
#include <cmath>
#include <iostream>
#include <set>
#include <yoke/file.hpp>

#include "commands.hpp"
#include "io/chart.hpp"
#include "io/csv_cell.hpp"
#include "run/summary.hpp"
#include "run/sweep.hpp"

namespace yoke::cli {
namespace {

namespace fs = std::filesystem;

/// Each column of a table against its first. Gives none unless it has one row for each time.
std::vector<Chart> charts_of(const fs::path& file) {
  const std::vector<std::vector<std::string>> rows = parse_csv(read_file(file));
  if (rows.size() < 2 || rows[0].empty() || (rows[0][0] != "t" && rows[0][0] != "iteration")) return {};
  if (rows.size() > 2 && rows[1].at(0) == rows[2].at(0)) return {};
  std::vector<Chart> charts;
  for (std::size_t column = 1; column < rows[0].size(); ++column) {
    Chart& chart = charts.emplace_back(Chart{text_of_cell(rows[0][column]), rows[0][0], {}, {}});
    chart.is_logarithmic = chart.title == "residual" || chart.title == "cfl" || file.stem() == "residuals";
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
      if (row->size() <= column) continue;
      const double x = number_in(row->front()).value_or(NAN);
      // A steady solve that has failed ends with a record of its best iteration.
      if (!chart.x.empty() && x < chart.x.back()) continue;
      chart.x.push_back(x);
      chart.y.push_back(number_in((*row)[column]).value_or(NAN));
    }
  }
  return charts;
}

/// The residuals, and the coefficients of forces or else the forces themselves.
std::vector<std::string> usual_columns(const fs::path& file, const std::vector<Chart>& charts) {
  std::vector<std::string> all;
  all.reserve(charts.size());
  for (const Chart& chart : charts) all.push_back(chart.title);
  if (file.stem() == "residuals") return all;
  if (std::count(all.begin(), all.end(), "cd") > 0) return {"cl", "cd", "cm"};
  return {"residual", "fx", "fy", "fz"};
}

}  // namespace

ExitStatus plot(const Arguments& arguments) {
  const fs::path folder = arguments.output;
  if (!exists(folder / summary_name))
    throw InputError({folder.string()}, "this folder holds no run",
                     "Name an output folder, or one of the runs of a sweep.");
  std::set<fs::path, std::greater<>> files;  // steady.csv comes before the forces.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    // A history that a restart has superseded has a second extension, as in forces-wing.1.csv.
    if (entry.path().extension() == ".csv" && !entry.path().stem().has_extension()) files.insert(entry.path());
  }
  const bool is_steady = files.count(folder / "steady.csv") > 0;
  std::vector<Chart> chosen;
  std::vector<std::string> known;
  for (const fs::path& file : files) {
    const std::vector<Chart> charts = charts_of(file);
    const std::vector<std::string> wanted = arguments.columns.empty() ? usual_columns(file, charts) : arguments.columns;
    const std::size_t before = chosen.size();
    for (const Chart& chart : charts) {
      known.push_back(chart.title);
      if (std::count(wanted.begin(), wanted.end(), chart.title) == 0) continue;
      chosen.push_back(chart);
      chosen.back().title = file.stem().string() + ": " + chart.title;
      if (is_steady) chosen.back().x_name = "iteration";
    }
    if (chosen.size() > before && chosen.back().x.size() <= 2)
      std::cerr << file.filename().string()
                << " has only a start and an end. For a curve, give its monitor  every-steps: 1\n";
  }
  for (const std::string& column : arguments.columns) {
    if (std::count(known.begin(), known.end(), column) == 0)
      throw InputError({folder.string()}, "no history has the column \"" + column + '"', suggest_name(column, known));
  }
  if (chosen.empty())
    throw InputError({folder.string()}, "this run has no history of residuals or forces",
                     "Name the columns to draw, after the folder.");
  write_file(folder / "histories.svg", charts_as_svg(chosen));
  std::cout << (folder / "histories.svg").string() << '\n';
  return ExitStatus::Done;
}

}  // namespace yoke::cli
