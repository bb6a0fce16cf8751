#pragma once

#include <Kokkos_Core.hpp>

namespace yoke::tomo {

/// The median of `value(0)` to `value(count - 1)`, for an odd count. It stores none of them, so a window of any width
/// stays in a GPU's registers: it ranks one value after another, and skips those that the earlier ones rule out.
template <class Real, class Value>
KOKKOS_FUNCTION Real median(int count, const Value& value) {
  Real too_low = -INFINITY, too_high = INFINITY;
  for (int k = count / 2, tried = 0; tried < count; ++tried, k = k + 1 == count ? 0 : k + 1) {
    const Real candidate = value(k);
    if (candidate <= too_low || candidate >= too_high) continue;
    int below = 0, above = 0;
    for (int other = 0; other < count; ++other) below += value(other)<candidate, above += value(other)> candidate;
    if (below <= count / 2 && above <= count / 2) return candidate;
    (below > above ? too_high : too_low) = candidate;
  }
  return value(count / 2);
}

}  // namespace yoke::tomo
