#include "ghost_map.hpp"

#include <algorithm>
#include <cstdlib>

namespace yoke::grid {
namespace {

/// Consecutive cells along one axis, that one part fills.
struct Segment {
  int receiver;
  int sender;
  int first;
  int count;
  int direction;
  int source;
  int step;
};

/// A part's own cells, and its ghost cells at both ends.
std::vector<Segment> segments_of(const Decomposition& decomposition, int axis, int part, const GhostRule& rule) {
  const Box& box = decomposition.box();
  const int first = decomposition.first_cell(axis, part), end = decomposition.first_cell(axis, part + 1);
  const std::int64_t cells = box.cells[axis], period = box.periodic[axis] ? cells : 2 * cells;
  std::vector<Segment> segments = {{part, part, first, end - first, 0, first, 1}};
  for (int k = 0; axis < box.dim && k < 2 * rule.width; ++k) {
    const int direction = k < rule.width ? -1 : 1;
    const int cell = k < rule.width ? first - rule.width + k : end + k - rule.width;
    if (!box.periodic[axis] && !rule.mirrors && (cell < 0 || cell >= cells)) continue;
    const std::int64_t folded = (cell % period + period) % period;
    const int step = folded < cells ? 1 : -1, source = static_cast<int>(folded < cells ? folded : period - 1 - folded);
    const int sender = decomposition.part_with(axis, source);
    Segment& last = segments.back();
    if (last.direction == direction && last.sender == sender && last.step == step &&
        last.source + step * last.count == source) {
      ++last.count;
    } else {
      segments.push_back({part, sender, cell, 1, direction, source, step});
    }
  }
  return segments;
}

void add_patches(const Decomposition& decomposition, const std::array<std::vector<Segment>, 3>& along, bool corners,
                 std::vector<GhostPatch>& patches) {
  for (const Segment& z : along[2]) {
    for (const Segment& y : along[1]) {
      for (const Segment& x : along[0]) {
        const int axes_beyond = std::abs(x.direction) + std::abs(y.direction) + std::abs(z.direction);
        if (axes_beyond == 0 || (axes_beyond > 1 && !corners)) continue;
        patches.push_back({decomposition.rank_at({x.receiver, y.receiver, z.receiver}),
                           decomposition.rank_at({x.sender, y.sender, z.sender}),
                           {{x.first, y.first, z.first}, {x.first + x.count, y.first + y.count, z.first + z.count}},
                           {x.direction, y.direction, z.direction},
                           {x.source, y.source, z.source},
                           {x.step, y.step, z.step}});
      }
    }
  }
}

}  // namespace

std::vector<GhostPatch> ghost_patches(const Decomposition& decomposition, int rank, const GhostRule& rule) {
  if (rank >= decomposition.used_ranks()) return {};
  const Index place = decomposition.place_of(rank);
  std::array<std::vector<Segment>, 3> received, sent;
  for (int axis = 0; axis < 3; ++axis) {
    for (int part = 0; part < decomposition.parts()[axis]; ++part) {
      for (const Segment& segment : segments_of(decomposition, axis, part, rule)) {
        if (segment.receiver == place[axis]) received[axis].push_back(segment);
        if (segment.sender == place[axis]) sent[axis].push_back(segment);
      }
    }
  }
  std::vector<GhostPatch> patches;
  add_patches(decomposition, sent, rule.corners, patches);
  patches.erase(
      std::remove_if(patches.begin(), patches.end(), [&](const GhostPatch& patch) { return patch.receiver == rank; }),
      patches.end());
  add_patches(decomposition, received, rule.corners, patches);
  return patches;
}

}  // namespace yoke::grid
