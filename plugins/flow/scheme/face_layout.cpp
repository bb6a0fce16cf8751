#include "scheme/face_layout.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace yoke::flow {
namespace {

Role boundary_role(BoundaryType type) {
  switch (type) {
    case BoundaryType::SlipWall: return Role::BoundaryNormalStress;
    case BoundaryType::AdiabaticWall: return Role::BoundaryNoHeat;
    case BoundaryType::IsothermalWall:
    case BoundaryType::SupersonicOutlet: return Role::BoundaryDiffusion;
    default: return Role::BoundaryNoDiffusion;
  }
}

/// A slot that travels. Both ranks know the cell and face of the side that it belongs to.
struct TravellingSlot {
  int rank, cell, face;
  Link* link;
  int detail;

  bool operator<(const TravellingSlot& b) const {
    return std::tie(rank, cell, face) < std::tie(b.rank, b.cell, b.face);
  }
};

class LayoutBuilder {
 public:
  LayoutBuilder(const MeshPart& part, const Case& flow) : part_(part), flow_(flow), faces_(2 * part.dim) {
    layout_.own.assign(part.elements.size() * faces_, Link::none());
    layout_.other = layout_.own;
  }

  FaceLayout build() {
    const int count = static_cast<int>(part_.elements.size());
    for (int element = 0; element < count; ++element) {
      for (int face = 0; face < faces_; ++face) add_side(element, face);
    }
    layout_.shared = number_by_rank(shared_);
    layout_.mirrors = number_by_rank(mirrors_);
    link_local_neighbours();
    return std::move(layout_);
  }

 private:
  Link new_slot(int detail) {
    if (layout_.slots == Link::max_slots) throw RunError("one rank has over 2^28 faces", "Use more ranks.");
    return {layout_.slots++, detail};
  }

  /// With beta at 1/2 or -1/2, one side's share is all of the flux and the other needs no slot.
  bool has_share(bool left) const { return flow_.physics.ldg_beta != (left ? -0.5 : 0.5); }

  void add_side(int index, int face) {
    const Element& element = part_.elements[index];
    const Neighbour& neighbour = element.neighbours[face];
    Link& own = layout_.own[index * faces_ + face];
    Link& other = layout_.other[index * faces_ + face];
    if (neighbour.cell < 0) {
      layout_.boundary_faces.push_back({index, face, neighbour.boundary});
      other = new_slot(0);
      if (flow_.physics.viscous)
        own = new_slot(static_cast<int>(boundary_role(flow_.boundaries[neighbour.boundary].type)));
      return;
    }
    const bool left = is_left_side(part_.dim, element.cell, face, neighbour);
    const int role = static_cast<int>(left ? Role::Left : Role::Right);
    const int rank = element.neighbour_rank[face];
    if (rank < 0) {
      if (has_share(left)) own = new_slot(role);
      return;
    }
    if (has_share(left)) shared_.push_back({rank, element.cell, face, &own, role});
    if (has_share(!left)) mirrors_.push_back({rank, neighbour.cell, neighbour.face, &other, neighbour.orientation});
  }

  std::vector<SlotRange> number_by_rank(std::vector<TravellingSlot>& slots) {
    std::sort(slots.begin(), slots.end());
    std::vector<SlotRange> ranges;
    for (const TravellingSlot& slot : slots) {
      if (ranges.empty() || ranges.back().rank != slot.rank) ranges.push_back({slot.rank, layout_.slots, 0});
      ++ranges.back().count;
      *slot.link = new_slot(slot.detail);
    }
    return ranges;
  }

  void link_local_neighbours() {
    const int count = static_cast<int>(part_.elements.size());
    std::unordered_map<int, int> index_of(count);
    for (int index = 0; index < count; ++index) index_of[part_.elements[index].cell] = index;
    for (int index = 0; index < count; ++index) {
      for (int face = 0; face < faces_; ++face) {
        const Neighbour& neighbour = part_.elements[index].neighbours[face];
        if (neighbour.cell < 0 || part_.elements[index].neighbour_rank[face] >= 0) continue;
        const Link theirs = layout_.own[index_of.at(neighbour.cell) * faces_ + neighbour.face];
        if (theirs.exists())
          layout_.other[index * faces_ + face] = {static_cast<int>(theirs.slot()), neighbour.orientation};
      }
    }
  }

  const MeshPart& part_;
  const Case& flow_;
  int faces_;
  FaceLayout layout_;
  std::vector<TravellingSlot> shared_;
  std::vector<TravellingSlot> mirrors_;
};

}  // namespace

FaceLayout make_face_layout(const MeshPart& part, const Case& flow) { return LayoutBuilder(part, flow).build(); }

}  // namespace yoke::flow
