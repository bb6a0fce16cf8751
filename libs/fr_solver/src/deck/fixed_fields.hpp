#pragma once

#include <yoke/fr/scheme/discretisation.hpp>
#include <yoke/fr_solver/model/description.hpp>

#include "deck/wall_distances.hpp"

// The key `fixed`, of a system that has fixed fields.
namespace yoke::fr {

/// None if a deck gives no field.
std::vector<Option> fixed_options(const SystemDescription& system);

/// Sets each block's fixed values, and `settings.fixed`. That refers to the scheme, which must then stay where it is.
/// `options` is the solver's block. It does not communicate. Throws InputError.
/// In an element that does not resolve a positive field, it makes them all constant. It gives the number of those.
int read_fixed_fields(const SystemDescription& system, const Value& options, const WallDistances& distances,
                      Discretisation& scheme);

/// `flattened` is that number on this rank. Collective.
std::vector<std::string> flattening_warnings(int flattened, const SystemDescription& system, const Partition& part,
                                             const Communicator& ranks);

}  // namespace yoke::fr
