#pragma once

#include <optional>

#include "scan.hpp"

namespace yoke::tomo {

/// The column of the rotation axis, about which opposite projections mirror each other. It is sought in the middle
/// half of the detector. There is none if the scan has no opposite projections, or they do not match.
std::optional<double> find_centre(const Scan& scan, const std::vector<double>& radians, const std::vector<int>& rows);

}  // namespace yoke::tomo
