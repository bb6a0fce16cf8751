#pragma once

#include <string>
#include <yoke/value.hpp>

namespace yoke::flow {

/// What a block of the deck means, as a text to compare: its keys but for those of a cadence, and every entry of
/// `define` that it uses.
std::string definition_of(const Value& block, const Value& flow);

/// The first key that shapes the solution, and not only its accuracy, in which two decks differ. Empty if there is
/// none.
std::string changed_physics(const Value& earlier_flow, const Value& flow);

}  // namespace yoke::flow
