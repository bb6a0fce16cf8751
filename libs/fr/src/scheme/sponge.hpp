#pragma once

#include <yoke/fr/scheme/block.hpp>

namespace yoke::fr {

/// Where sponges overlap their strengths add, and weight their targets. Throws what their refusals throw.
Sponge combined_sponge(const SchemeSettings& settings, const Partition& part, const Block& block);

}  // namespace yoke::fr
