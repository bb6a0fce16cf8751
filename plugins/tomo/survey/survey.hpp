#pragma once

#include <yoke/communicator.hpp>
#include <yoke/value.hpp>

#include "scan/scan.hpp"
#include "survey/edges.hpp"

namespace yoke::tomo {

/// Looks at a few of these rows in every frame. It leaves out the frames that saw no beam, finds the open beam's level
/// if there are no flats, and tells what the edges of the view saw. Throws InputError. Collective.
Edges survey(Scan& scan, const std::vector<int>& rows, const Value& options, const Communicator& ranks);

}  // namespace yoke::tomo
