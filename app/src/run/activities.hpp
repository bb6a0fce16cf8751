#pragma once

#include <array>
#include <yoke/region.hpp>

namespace yoke {

inline constexpr std::array<const char*, 4> activity_names = {"kernels", "exchange", "waiting", "output"};

/// The seconds that this thread spent on each Activity since the last call.
std::array<double, activity_names.size()> take_activity_seconds();

}  // namespace yoke
