#pragma once

#include "scheme/block.hpp"

// What kernels need to find a sample point: its straight element's corners and their weights, and its bulge.
namespace yoke::flow {

/// As [element][corner][axis].
std::vector<double> corner_positions(const MeshPart& part, const Block& block);
/// As [sample point][corner].
std::vector<double> corner_weights(const Block& block);
/// As [element that bulges][sample point][axis].
std::vector<double> sampled_bulges(const MeshPart& part, const Block& block);

}  // namespace yoke::flow
