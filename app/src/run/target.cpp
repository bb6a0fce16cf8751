#include "run/target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <yoke/error.hpp>

namespace yoke {
namespace {

constexpr std::size_t max_added_runs = 12;
/// Of the target or, if that is less, of the result's range over the sweep's own runs.
constexpr double target_tolerance = 1e-5;

}  // namespace

Target::Target(const std::string& argument, const Sweep& sweep)
    : argument_("--target " + argument), first_runs_(sweep.points().size()) {
  const std::size_t equals = argument.rfind('=');
  const std::optional<double> wanted = number_in(equals == std::string::npos ? "" : argument.substr(equals + 1));
  if (!wanted) throw InputError({argument_}, "this gives no number", "Write it as  --target wing.cl=0.8");
  result_ = argument.substr(0, equals);
  wanted_ = *wanted;
  const auto is_a_number = [](const Sweep::Point& point) {
    return point.values.size() == 1 && number_in(point.values[0]);
  };
  if (first_runs_ < 2 || !std::all_of(sweep.points().begin(), sweep.points().end(), is_a_number)) {
    throw InputError({argument_}, "this needs one key to vary, with two first values",
                     "Give one sweep, such as  --sweep flow.free-stream.degrees=2,4");
  }
}

void Target::add(const Sweep::Point& point) {
  const std::map<std::string, double>& results = point.summary.value().results;
  if (results.count(result_) == 0) {
    std::vector<std::string> names;
    names.reserve(results.size());
    for (const auto& entry : results) names.push_back(entry.first);
    throw InputError({argument_}, "the runs have no result \"" + result_ + '"', suggest_name(result_, names));
  }
  trials_.push_back({number_in(point.values[0]).value(), results.at(result_) - wanted_, point.assignments[0]});
}

const Target::Trial& Target::best() const {
  return *std::min_element(trials_.begin(), trials_.end(),
                           [](const Trial& a, const Trial& b) { return std::abs(a.miss) < std::abs(b.miss); });
}

void Target::give_up(const std::string& why) const {
  throw RunError(
      fmt::format("{}: {}. The nearest was {:.8g}, at {}", argument_, why, wanted_ + best().miss, best().assignment),
      "The result may never reach that value, as with a lift beyond the stall. Sweep a wider range to see.");
}

std::optional<double> Target::next() const {
  double range = 0;
  for (std::size_t k = 1; k < first_runs_; ++k) range = std::max(range, std::abs(trials_[k].miss - trials_[0].miss));
  const Trial& nearest = best();
  if (std::abs(nearest.miss) <= target_tolerance * std::max(std::abs(wanted_), range)) return std::nullopt;
  if (trials_.size() >= first_runs_ + max_added_runs)
    give_up(fmt::format("{} more runs did not meet it", max_added_runs));

  // Of the other runs: the next best, and the nearest on the target's other side.
  const Trial *second = nullptr, *beyond = nullptr;
  double reach = 0;
  for (const Trial& trial : trials_) {
    if (&trial == &nearest) continue;
    const double away = std::abs(trial.value - nearest.value);
    reach = std::max(reach, 2 * away);
    if (second == nullptr || std::abs(trial.miss) < std::abs(second->miss)) second = &trial;
    if (trial.miss * nearest.miss < 0 && (beyond == nullptr || away < std::abs(beyond->value - nearest.value)))
      beyond = &trial;
  }
  const auto step_by = [&](const Trial& other) {
    return nearest.miss * (other.value - nearest.value) / (nearest.miss - other.miss);
  };
  double step = second == nullptr ? NAN : step_by(*second);
  if (beyond != nullptr) {
    const double share = step / (beyond->value - nearest.value);
    if (!(share > 0 && share < 1)) step = step_by(*beyond);
  }
  if (!std::isfinite(step)) give_up("the result does not change with that key");
  // Folders are named after the value, so it has few digits.
  const double value = std::stod(fmt::format("{:.8g}", nearest.value + std::clamp(step, -reach, reach)));
  if (std::any_of(trials_.begin(), trials_.end(), [&](const Trial& trial) { return trial.value == value; }))
    give_up("the search makes no progress");
  return value;
}

std::string Target::conclusion() const {
  return fmt::format("{} is {:.8g} at {}", result_, wanted_ + best().miss, best().assignment);
}

}  // namespace yoke
