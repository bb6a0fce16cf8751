#pragma once

#include "deck/case.hpp"
#include "mesh/part.hpp"
#include "scheme/link.hpp"

namespace yoke::flow {

/// A run of slots that one message carries. Both ranks order it alike, so nothing is packed.
struct SlotRange {
  int rank;
  int first;
  int count;
};

/// Where each face of a rank's elements keeps its data: see link.hpp.
struct FaceLayout {
  std::vector<Link> own;    ///< By element and face: this side's slot and Role.
  std::vector<Link> other;  ///< The other side's slot, or its mirror on this rank, and the Orientation to it.
  std::vector<BoundaryFace> boundary_faces;
  std::vector<SlotRange> shared;   ///< Own slots whose other side is on another rank.
  std::vector<SlotRange> mirrors;  ///< Copies of other ranks' slots.
  int slots = 0;
};

FaceLayout make_face_layout(const MeshPart& part, const Case& flow);

}  // namespace yoke::flow
