#pragma once

#include "definition.hpp"

namespace yoke::flow {

/// Refuses what does not work with the turbulence model. `options` is the solver's block. Throws InputError.
void check_rans_deck(const Value& options, const Extensions& extensions);
/// For the other equations: refuses the keys of the model's variable. Throws InputError.
void refuse_rans_keys(const Value& options);

}  // namespace yoke::flow
