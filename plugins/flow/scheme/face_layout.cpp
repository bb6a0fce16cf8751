#include "scheme/face_layout.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace yoke::flow {
namespace {

/// A slot or a mailbox that travels. Both ranks know the cell and face of the side that sends it or computes in it.
struct Traveller {
  int rank, cell, face;
  std::size_t side;
  int detail;

  bool operator<(const Traveller& b) const { return std::tie(rank, cell, face) < std::tie(b.rank, b.cell, b.face); }
};

/// Calls `give_number(traveller)` for each, in an order that both ranks share. That must take `next` and advance it.
template <class Give>
std::vector<SlotRange> number_by_rank(std::vector<Traveller>& travellers, const int& next, const Give& give_number) {
  std::sort(travellers.begin(), travellers.end());
  std::vector<SlotRange> ranges;
  for (const Traveller& traveller : travellers) {
    if (ranges.empty() || ranges.back().rank != traveller.rank) ranges.push_back({traveller.rank, next, 0});
    ++ranges.back().count;
    give_number(traveller);
  }
  return ranges;
}

class LayoutBuilder {
 public:
  LayoutBuilder(const MeshPart& part, const Case& flow) : part_(part), flow_(flow), index_of_(part.elements.size()) {
    std::size_t sides = 0;
    for (const Element& element : part.elements) {
      index_of_[element.cell] = static_cast<int>(layout_.first_side.size());
      layout_.first_side.push_back(sides);
      sides += info(element.shape).faces.size();
    }
    layout_.own.assign(sides, Link::none());
    layout_.other = layout_.own;
  }

  FaceLayout build() {
    for_each_side(&LayoutBuilder::add_side);
    layout_.shared = number_by_rank(shared_, layout_.slots,
                                    [&](const Traveller& slot) { layout_.own[slot.side] = new_slot(slot.detail); });
    layout_.mirrors = number_by_rank(mirrors_, layout_.slots,
                                     [&](const Traveller& slot) { layout_.other[slot.side] = new_slot(slot.detail); });
    for_each_side(&LayoutBuilder::link_local_neighbour);
    if (flow_.filter) add_mailboxes();
    return std::move(layout_);
  }

 private:
  void for_each_side(void (LayoutBuilder::*visit)(int index, int face, std::size_t side)) {
    for (int index = 0; index < static_cast<int>(part_.elements.size()); ++index) {
      const auto faces = static_cast<int>(info(part_.elements[index].shape).faces.size());
      for (int face = 0; face < faces; ++face) (this->*visit)(index, face, layout_.first_side[index] + face);
    }
  }

  std::size_t side_of(const Neighbour& local) const {
    return layout_.first_side[index_of_.at(local.cell)] + local.face;
  }

  Link new_slot(int detail) {
    if (layout_.slots == Link::max_slots) throw RunError("one rank has over 2^28 faces", "Use more ranks.");
    return {layout_.slots++, detail};
  }

  /// With beta at 1/2 or -1/2, one side's share is all of the flux and the other needs no slot.
  bool has_share(bool left) const { return flow_.physics.ldg_beta != (left ? -0.5 : 0.5); }

  void add_side(int index, int face, std::size_t side) {
    const Element& element = part_.elements[index];
    const Neighbour& neighbour = element.neighbours[face];
    Link& own = layout_.own[side];
    Link& other = layout_.other[side];
    if (neighbour.cell < 0) {
      layout_.boundary_faces.push_back({index, face, neighbour.boundary});
      other = new_slot(0);
      if (flow_.physics.viscous) own = new_slot(static_cast<int>(flow_.boundaries[neighbour.boundary].role));
      return;
    }
    const bool left = !neighbour.is_left;
    const int role = static_cast<int>(left ? Role::Left : Role::Right);
    const int rank = element.neighbour_rank[face];
    if (rank < 0) {
      if (has_share(left)) own = new_slot(role);
      return;
    }
    if (has_share(left)) shared_.push_back({rank, element.cell, face, side, role});
    if (has_share(!left)) mirrors_.push_back({rank, neighbour.cell, neighbour.face, side, neighbour.orientation});
  }

  void link_local_neighbour(int index, int face, std::size_t side) {
    const Neighbour& neighbour = part_.elements[index].neighbours[face];
    if (neighbour.cell < 0 || part_.elements[index].neighbour_rank[face] >= 0) return;
    const Link theirs = layout_.own[side_of(neighbour)];
    if (theirs.exists()) layout_.other[side] = {static_cast<int>(theirs.slot()), neighbour.orientation};
  }

  void add_mailboxes() {
    int& next = layout_.mailboxes = static_cast<int>(layout_.own.size());
    layout_.inboxes.resize(next);
    layout_.outboxes.resize(next);
    for_each_side(&LayoutBuilder::add_mailbox);
    layout_.mail_sent =
        number_by_rank(sent_, next, [&](const Traveller& mail) { layout_.outboxes[mail.side] = next++; });
    layout_.mail_received =
        number_by_rank(received_, next, [&](const Traveller& mail) { layout_.inboxes[mail.side] = next++; });
  }

  void add_mailbox(int index, int face, std::size_t side) {
    const Element& element = part_.elements[index];
    const Neighbour& neighbour = element.neighbours[face];
    if (const int rank = element.neighbour_rank[face]; rank >= 0) {
      sent_.push_back({rank, element.cell, face, side, 0});
      received_.push_back({rank, neighbour.cell, neighbour.face, side, 0});
      return;
    }
    layout_.inboxes[side] = static_cast<int>(side);
    layout_.outboxes[side] = neighbour.cell < 0 ? -1 : static_cast<int>(side_of(neighbour));
  }

  const MeshPart& part_;
  const Case& flow_;
  std::unordered_map<int, int> index_of_;
  FaceLayout layout_;
  std::vector<Traveller> shared_;
  std::vector<Traveller> mirrors_;
  std::vector<Traveller> sent_;
  std::vector<Traveller> received_;
};

}  // namespace

FaceLayout make_face_layout(const MeshPart& part, const Case& flow) { return LayoutBuilder(part, flow).build(); }

}  // namespace yoke::flow
