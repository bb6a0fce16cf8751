#pragma once

#include <optional>
#include <string>
#include <yoke/fr_solver/model/description.hpp>
#include <yoke/value.hpp>

namespace yoke::fr {

/// What a block of the deck means, as a text to compare: its keys but for those of a cadence, and every entry of
/// `define` that it uses. It leaves out the defaults of keys that `earlier` does not have.
std::string definition_of(const Value& block, const Value& solver, const std::optional<Value>& earlier = {});
bool is_unchanged(const Value& earlier, const Value& earlier_solver, const Value& block, const Value& solver);

/// The first key that shapes the solution, and not only its accuracy, in which two decks differ. Empty if there is
/// none.
std::string changed_physics(const SystemDescription& system, const Value& earlier_solver, const Value& solver);

}  // namespace yoke::fr
