#include <metis.h>

#include <map>
#include <yoke/mesh/partitioner.hpp>

namespace yoke::mesh {
namespace {

/// In proportion to the bytes that a stage moves: a curved element also reads a metric at every point.
constexpr idx_t affine_cost = 2;
constexpr idx_t curved_cost = 3;

/// By Shape. The others have fewer points than quads and hexes, but no sum factorisation.
constexpr idx_t shape_costs[element_shapes] = {3, 5, 4, 3, 2, 3};

struct Graph {
  std::vector<idx_t> starts = {0};
  std::vector<idx_t> adjacent;
  std::vector<idx_t> shared_faces;
  std::vector<idx_t> costs;
};

Graph dual_graph(const Mesh& mesh, const std::vector<Neighbours>& neighbours) {
  Graph graph;
  for (int cell = 0; cell < static_cast<int>(neighbours.size()); ++cell) {
    // METIS takes no loops and no double edges, and a thin periodic mesh has both.
    std::map<idx_t, idx_t> faces_with;
    for (const Neighbour& neighbour : neighbours[cell]) {
      if (neighbour.cell >= 0 && neighbour.cell != cell) ++faces_with[neighbour.cell];
    }
    for (const auto& [other, count] : faces_with) {
      graph.adjacent.push_back(other);
      graph.shared_faces.push_back(count);
    }
    graph.starts.push_back(static_cast<idx_t>(graph.adjacent.size()));
    graph.costs.push_back(shape_costs[static_cast<int>(mesh.cells[cell].shape)] *
                          (mesh.map(cell).is_affine() ? affine_cost : curved_cost));
  }
  return graph;
}

}  // namespace

std::vector<int> partition_cells(const Mesh& mesh, const std::vector<Neighbours>& neighbours, int ranks) {
  auto cells = static_cast<idx_t>(neighbours.size());
  std::vector<idx_t> owners(cells);
  // With a handful of cells a rank there is nothing to optimise, and METIS complains.
  if (ranks == 1 || cells < 4 * ranks) {
    for (idx_t cell = 0; cell < cells; ++cell) owners[cell] = static_cast<idx_t>(std::int64_t{cell} * ranks / cells);
    return {owners.begin(), owners.end()};
  }
  Graph graph = dual_graph(mesh, neighbours);
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_SEED] = 1;
  options[METIS_OPTION_UFACTOR] = 10;  // No part costs over 1% more than the mean.
  idx_t constraints = 1;
  idx_t parts = ranks;
  idx_t cut = 0;
  const int status =
      METIS_PartGraphKway(&cells, &constraints, graph.starts.data(), graph.adjacent.data(), graph.costs.data(), nullptr,
                          graph.shared_faces.data(), &parts, nullptr, nullptr, options.data(), &cut, owners.data());
  if (status != METIS_OK) {
    throw RunError("METIS could not partition the mesh: status " + std::to_string(status),
                   "Give rank 0 more memory, or use fewer elements at a higher order.");
  }
  return {owners.begin(), owners.end()};
}

}  // namespace yoke::mesh
