#include "mesh/distribute.hpp"

#include <algorithm>

namespace yoke::flow {
namespace {

bool is_periodic(const Mesh& mesh, int cell, int face, const Neighbour& other) {
  const FaceNodes own = mesh.face_nodes(cell, face);
  return !std::is_permutation(own.begin(), own.end(), mesh.face_nodes(other.cell, other.face).begin());
}

void take_cells(const WholeMesh& whole, const std::vector<int>& cells, bool periodic_through_mpi, MeshPart& part) {
  const Mesh& mesh = whole.mesh;
  part.elements.reserve(cells.size());
  for (const int cell : cells) {
    const Cell& own = mesh.cells[cell];
    Element element{mesh.corners(cell), whole.neighbours[cell], {}, own.tag, cell, own.shape, -1};
    for (int face = 0; face < 6; ++face) {
      const Neighbour& other = element.neighbours[face];
      const bool remote = other.cell >= 0 && (whole.owners[other.cell] != whole.owners[cell] ||
                                              (periodic_through_mpi && is_periodic(mesh, cell, face, other)));
      element.neighbour_rank[face] = remote ? whole.owners[other.cell] : -1;
    }
    if (own.bulge >= 0) {
      element.bulge = static_cast<std::int64_t>(part.bulges.size());
      std::copy_n(&mesh.bulges[own.bulge], lattice(own.shape, mesh.geometric_order).size(),
                  std::back_inserter(part.bulges));
    }
    part.elements.push_back(element);
  }
}

/// From rank 0 to another.
template <class T>
void pass(std::vector<T>& values, int rank, const Communicator& ranks) {
  if (ranks.is_root()) return ranks.send(rank, values);
  ranks.receive(0, values);
}

}  // namespace

MeshPart distribute(const WholeMesh& whole, int dim, const Communicator& ranks, bool periodic_through_mpi) {
  const auto geometric_order = static_cast<int>(ranks.max(whole.mesh.geometric_order));
  std::vector<std::vector<int>> cells(ranks.size());
  for (int cell = 0; cell < static_cast<int>(whole.owners.size()); ++cell) cells[whole.owners[cell]].push_back(cell);
  MeshPart part;
  // Rank 0 makes its own part last.
  for (int rank = ranks.size() - 1; rank >= 0; --rank) {
    if (!ranks.is_root() && rank != ranks.rank()) continue;
    part = {dim, geometric_order, {}, {}, {}};
    take_cells(whole, cells[rank], periodic_through_mpi, part);
    if (rank == 0) break;
    pass(part.elements, rank, ranks);
    pass(part.bulges, rank, ranks);
  }
  arrange(part);
  return part;
}

}  // namespace yoke::flow
