#pragma once

#include "parts.hpp"

namespace yoke::flow {

/// The deck's `flow` block.
Option options(const Parts& parts = {});

}  // namespace yoke::flow
