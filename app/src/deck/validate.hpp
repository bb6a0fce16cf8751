#pragma once

#include <yoke/option.hpp>

#include "deck/node.hpp"

namespace yoke {

/// Checks a node against its declaration, drops keys with no value and fills in defaults. Throws InputError.
void validate(const Option& option, DeckNode& node);

}  // namespace yoke
