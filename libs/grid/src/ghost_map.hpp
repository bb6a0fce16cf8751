#pragma once

#include <functional>
#include <vector>
#include <yoke/grid/decomposition.hpp>

namespace yoke::grid {

/// A block of one rank's ghost cells, and the cells of one rank that fill it.
struct GhostPatch {
  int receiver;
  int sender;
  Block ghosts;
  Index direction;  ///< From the receiver's block: -1, 0 or 1 along each axis.
  Index source;     ///< The cell that fills the first ghost cell.
  Index step;       ///< 1, or -1 along an axis that is mirrored in a wall.
};

struct GhostRule {
  int width;
  bool corners;
  bool mirrors;  ///< Whether the cells beyond a wall are filled.
};

/// The patches that a rank receives or sends. Two ranks list those between them in the same order. The width may be
/// greater than a block, or than the box.
std::vector<GhostPatch> ghost_patches(const Decomposition& decomposition, int rank, const GhostRule& rule);

}  // namespace yoke::grid
