#pragma once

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
