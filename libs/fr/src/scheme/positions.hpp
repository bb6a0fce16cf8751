#pragma once

#include <yoke/fr/scheme/block.hpp>

// What kernels need to find a sample point: its straight element's corners and their weights, and its offset from
// there.
namespace yoke::fr {

/// As [element][corner][axis].
std::vector<double> corner_positions(const Partition& part, const Block& block);
/// As [sample point][corner].
std::vector<double> corner_weights(const Block& block);
/// As [element with node offsets][sample point][axis].
std::vector<double> sampled_offsets(const Partition& part, const Block& block);

}  // namespace yoke::fr
