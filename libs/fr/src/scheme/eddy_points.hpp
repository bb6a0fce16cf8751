#pragma once

#include <yoke/fr/scheme/discretisation.hpp>

namespace yoke::fr {

/// The block's points on the boundaries that take turbulence. With a plane they are instead its solution points
/// within an eddy's radius of that, whose factors give an acceleration. Throws what the stresses' refusal throws.
std::vector<EddyPoint> eddy_points(const Discretisation& scheme, const Block& block);

}  // namespace yoke::fr
