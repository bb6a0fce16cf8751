#include "join_zones.hpp"

#include <algorithm>
#include <numeric>

#include "skin.hpp"
#include "sort_key.hpp"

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

/// For each node of the skin, the one that stands for it.
std::vector<int> kept_nodes(const Skin& skin, const std::vector<std::int64_t>& zone_starts) {
  const Mesh& mesh = skin.mesh;
  const std::vector<double> distances = joining_distances(mesh);
  std::vector<std::pair<double, int>> sorted;
  for (int node = 0; node < static_cast<int>(mesh.nodes.size()); ++node) {
    if (std::isfinite(distances[node])) sorted.emplace_back(sort_key(mesh.nodes[node]), node);
  }
  std::sort(sorted.begin(), sorted.end());
  const auto zone_of = [&](int node) {
    return std::upper_bound(zone_starts.begin(), zone_starts.end(), skin.node_numbers[node]);
  };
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
  return kept;
}

}  // namespace

void join_zones(Mesh& mesh, const std::vector<Neighbours>& neighbours, const std::vector<std::int64_t>& zone_starts,
                const Communicator& ranks) {
  const Skin skin(mesh, neighbours, ranks);
  const std::vector<int> kept = kept_nodes(skin, zone_starts);
  std::vector<NodeChange> changes;
  for (int node = 0; node < static_cast<int>(kept.size()); ++node) {
    if (kept[node] != node)
      changes.push_back({skin.node_numbers[node], {skin.node_numbers[kept[node]], skin.mesh.nodes[kept[node]]}});
  }
  if (mesh.is_slice) return change_nodes(mesh, std::move(changes), ranks);
  std::vector<int> new_nodes(mesh.nodes.size());
  std::iota(new_nodes.begin(), new_nodes.end(), 0);
  for (const NodeChange& change : changes) new_nodes[change.number] = static_cast<int>(change.becomes.number);
  mesh.renumber_nodes([&](int node) { return new_nodes[node]; });
}

}  // namespace yoke::mesh
