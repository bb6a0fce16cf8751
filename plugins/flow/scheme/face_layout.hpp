#pragma once

#include "deck/case.hpp"
#include "mesh/part.hpp"
#include "scheme/link.hpp"

namespace yoke::flow {

/// A run of slots or mailboxes that one message carries. Both ranks order it alike, so nothing is packed.
struct SlotRange {
  int rank;
  int first;
  int count;
};

/// Where each face of a rank's elements keeps its data: see link.hpp. A side is one face of one element.
struct FaceLayout {
  std::vector<std::size_t> first_side;  ///< Of each element.
  std::vector<Link> own;                ///< By side: its slot and Role.
  std::vector<Link> other;  ///< The other side's slot, or its mirror on this rank, and the orientation to it.
  std::vector<BoundaryFace> boundary_faces;
  std::vector<SlotRange> shared;   ///< Own slots whose other side is on another rank.
  std::vector<SlotRange> mirrors;  ///< Copies of other ranks' slots.
  int slots = 0;

  // For the entropy filter, each side also tells the other one number.
  std::vector<int> inboxes;
  std::vector<int> outboxes;  ///< -1 at a boundary.
  std::vector<SlotRange> mail_sent;
  std::vector<SlotRange> mail_received;
  int mailboxes = 0;
};

FaceLayout make_face_layout(const MeshPart& part, const Case& flow);

}  // namespace yoke::flow
