#pragma once

#include <yoke/option.hpp>

namespace yoke::flow {

/// The deck's `flow` block.
Option options();

}  // namespace yoke::flow
