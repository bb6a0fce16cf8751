#include "join_zones.hpp"

#include <algorithm>
#include <numeric>

namespace yoke::mesh {
namespace {

/// For each node, how near another must be to count as the same. It is infinite for one that is no corner.
std::vector<double> joining_distances(const Mesh& mesh) {
  constexpr double share_of_an_edge = 1e-3;
  std::vector<double> distances(mesh.nodes.size(), HUGE_VAL);
  for (const Cell& cell : mesh.cells) {
    const std::size_t corners = info(cell.shape).corners.size();
    for (std::size_t a = 0; a < corners; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const double near = share_of_an_edge * length(mesh.nodes[cell.nodes[a]] - mesh.nodes[cell.nodes[b]]);
        for (const int node : {cell.nodes[a], cell.nodes[b]}) distances[node] = std::min(distances[node], near);
      }
    }
  }
  return distances;
}

}  // namespace

void join_zones(Mesh& mesh, const std::vector<int>& zone_starts) {
  const std::vector<double> distances = joining_distances(mesh);
  // Sorted along a direction that no mesh is aligned with, few nodes come close.
  std::vector<std::pair<double, int>> sorted;
  for (int node = 0; node < static_cast<int>(mesh.nodes.size()); ++node) {
    if (std::isfinite(distances[node]))
      sorted.emplace_back(inner(mesh.nodes[node], {{0.7390851332, 0.5671432904, 0.3634262144}}), node);
  }
  std::sort(sorted.begin(), sorted.end());
  const auto zone_of = [&](int node) { return std::upper_bound(zone_starts.begin(), zone_starts.end(), node); };
  std::vector<int> kept(mesh.nodes.size());
  std::iota(kept.begin(), kept.end(), 0);
  for (auto one = sorted.begin(); one != sorted.end(); ++one) {
    const int node = one->second;
    for (auto other = one + 1; other != sorted.end() && other->first - one->first <= distances[node]; ++other) {
      const int twin = other->second;
      if (length(mesh.nodes[twin] - mesh.nodes[node]) <= std::min(distances[node], distances[twin]) &&
          zone_of(twin) != zone_of(node))
        kept[twin] = kept[node];
    }
  }
  for (Cell& cell : mesh.cells) {
    for (std::size_t corner = 0; corner < info(cell.shape).corners.size(); ++corner)
      cell.nodes[corner] = kept[cell.nodes[corner]];
  }
  for (FaceGroup& group : mesh.groups) {
    for (FaceNodes& face : group.faces) {
      for (int corner = 0; corner < corner_count(face); ++corner) face[corner] = kept[face[corner]];
    }
  }
}

}  // namespace yoke::mesh
