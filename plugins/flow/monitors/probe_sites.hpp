#pragma once

#include <yoke/communicator.hpp>

#include "scheme/discretisation.hpp"

namespace yoke::flow {

/// Finds each probe's element. On a face, that is the first in the file, whichever rank has it. Collective.
std::vector<ProbeSite> locate_probes(const Case& flow, const MeshPart& part, const Communicator& ranks);

}  // namespace yoke::flow
