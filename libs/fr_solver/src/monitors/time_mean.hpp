#pragma once

#include <fmt/format.h>

#include <cmath>
#include <vector>

namespace yoke::fr {

/// The mean of some values over time, by the trapezoidal rule over the rows from a time on.
struct TimeMean {
  double from = HUGE_VAL;
  double duration = 0;
  double last_time = 0;
  std::vector<double> integrals;
  std::vector<double> last_values;  ///< None before the first row.

  TimeMean(double start, std::size_t count) : from(start), integrals(count) {}

  /// A row's time is a product or a sum, and so may fall short of `from` by round-off.
  bool takes(double time) const { return time >= from * (1 - 1e-12); }

  /// For a monitor's `why_idle`.
  std::string why_empty(double end) const {
    if (std::isinf(from) || from < end) return "";
    return fmt::format(".mean-from is {} and the run ends at {}, so there will be no mean.", from, end);
  }

  /// For a checkpoint. The first is `from`.
  std::vector<double> numbers() const {
    std::vector<double> all = {from, duration, last_time};
    all.insert(all.end(), integrals.begin(), integrals.end());
    all.insert(all.end(), last_values.begin(), last_values.end());
    return all;
  }

  /// Gives whether they hold any row.
  bool go_on_from(const std::vector<double>& saved) {
    const std::size_t count = integrals.size();
    if (saved.size() != 3 + 2 * count) return false;
    duration = saved[1];
    last_time = saved[2];
    integrals.assign(&saved[3], &saved[3 + count]);
    last_values.assign(&saved[3 + count], saved.data() + saved.size());
    return true;
  }

  void add(double time, const double* values) {
    if (!takes(time)) return;
    for (std::size_t k = 0; k < last_values.size(); ++k)
      integrals[k] += (time - last_time) * (last_values[k] + values[k]) / 2;
    if (!last_values.empty()) duration += time - last_time;
    last_time = time;
    last_values.assign(values, values + integrals.size());
  }
};

}  // namespace yoke::fr
