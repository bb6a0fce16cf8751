#include "run/closing_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <yoke/format.hpp>

#include "run/activities.hpp"
#include "run/output_folder.hpp"

namespace yoke {

std::vector<std::string> describe_results(const Summary& summary) {
  constexpr std::size_t max_results_shown = 32;
  if (summary.results.size() > max_results_shown)
    return {fmt::format("Its {} results are in {}.", summary.results.size(), summary_name)};
  std::vector<std::string> lines;
  lines.reserve(summary.results.size());
  for (const auto& [name, value] : summary.results) lines.push_back(fmt::format("  {:<24} {:.10g}", name, value));
  return lines;
}

std::string describe_time_spent(const Summary& summary) {
  const double total = summary.timing.at("solve-seconds");
  std::vector<std::string> shares;
  for (const std::string name : activity_names) {
    const double seconds = summary.timing.at(name + "-seconds");
    shares.push_back(fmt::format("{} {:.1f}%", name, 100 * seconds / total));
  }
  return fmt::format("{} in {}, after {} of set-up: {}.", summary.status == "done" ? "Done" : "Ended",
                     format_duration(total), format_duration(summary.timing.at("setup-seconds")),
                     fmt::join(shares, ", "));
}

std::string describe_files(const std::filesystem::path& folder, const Summary& summary) {
  std::vector<std::string> names = {summary_name};
  std::set<std::string> series;
  for (auto name = summary.files.rbegin(); name != summary.files.rend(); ++name) {
    const std::string own = series_of(*name);
    if (own.empty() || series.insert(own).second) names.insert(names.begin(), *name);
  }
  return fmt::format("Results are in {}: {}", std::filesystem::absolute(folder).lexically_normal().string(),
                     fmt::join(names, ", "));
}

}  // namespace yoke
