#pragma once

#include <yoke/value.hpp>

#include "scan/scan.hpp"
#include "survey/mirror.hpp"

namespace yoke::tomo {

/// The rotation axis, about which opposite views of these rows mirror each other. Throws InputError, at `options`.
Axis find_centre(const Scan& scan, const std::vector<int>& rows, const Value& options);

}  // namespace yoke::tomo
