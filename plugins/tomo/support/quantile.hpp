#pragma once

#include <algorithm>
#include <vector>

namespace yoke::tomo {

/// The value that this fraction of the others lie below. There must be at least one.
template <class T>
T quantile(std::vector<T> values, double fraction) {
  const auto place =
      std::min(values.size() - 1, static_cast<std::size_t>(fraction * static_cast<double>(values.size())));
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(place), values.end());
  return values[place];
}

}  // namespace yoke::tomo
