#pragma once

#include <yoke/checkpoint.hpp>
#include <yoke/fr/scheme/discretisation.hpp>

// How a restart knows its mesh. Which elements touch is compared exactly. Their places are compared to a tolerance,
// since a box that a formula maps has other last bits on another machine.
namespace yoke::fr {

/// Collective.
std::string mesh_fingerprint(const Discretisation& scheme, const Communicator& ranks);

void save_geometry(CheckpointWriter& checkpoint, const Discretisation& scheme);
void check_same_geometry(const CheckpointReader& checkpoint, const Discretisation& scheme);

}  // namespace yoke::fr
