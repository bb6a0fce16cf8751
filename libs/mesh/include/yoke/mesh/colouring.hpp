#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

/// For each element, a number from 0 on that differs from those across its faces. It does not depend on the ranks.
/// Collective.
std::vector<int> colour_elements(const Partition& part, const Communicator& ranks);

}  // namespace yoke::mesh
