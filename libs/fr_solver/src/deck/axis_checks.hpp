#pragma once

#include <yoke/fr/scheme/discretisation.hpp>
#include <yoke/value.hpp>

namespace yoke::fr {

/// Refuses a mesh that is not a half plane on one side of the x axis, and boundaries whose types do not fit their place
/// on or off that axis. Collective.
void check_axisymmetric_mesh(const Value& options, const Discretisation& scheme, const Communicator& ranks);

}  // namespace yoke::fr
