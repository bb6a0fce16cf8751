#pragma once

#include "definition.hpp"

namespace yoke::flow {

/// A deck is validated against the keys of all of flow's models. This throws InputError for those that the model which
/// it chooses does not have.
void check_keys_of_model(const Value& options, const Extensions& extensions);

}  // namespace yoke::flow
