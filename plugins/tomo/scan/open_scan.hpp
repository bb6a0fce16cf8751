#pragma once

#include <yoke/value.hpp>

#include "scan/scan.hpp"

namespace yoke::tomo {

/// The scan that the deck's `tomo` block names, without the frames that it excludes. With `flats: none` the flat
/// field's level is still to be found. Throws InputError.
Scan open_scan(const Value& options);

}  // namespace yoke::tomo
