#pragma once

#include <yoke/option.hpp>

namespace yoke::tomo {

/// The deck's `tomo` block.
Option options();

}  // namespace yoke::tomo
