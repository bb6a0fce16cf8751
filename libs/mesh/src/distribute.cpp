#include <algorithm>
#include <yoke/mesh/connect.hpp>
#include <yoke/mesh/distribute.hpp>
#include <yoke/mesh/partitioner.hpp>
#include <yoke/mesh/validity.hpp>

namespace yoke::mesh {
namespace {

bool is_periodic(const Mesh& mesh, int cell, int face, const Neighbour& other) {
  const FaceNodes own = mesh.face_nodes(cell, face);
  return !std::is_permutation(own.begin(), own.end(), mesh.face_nodes(other.cell, other.face).begin());
}

void take_cells(const DividedMesh& whole, const std::vector<int>& cells, bool periodic_through_mpi, Partition& part) {
  const Mesh& mesh = whole.mesh;
  part.elements.reserve(cells.size());
  for (const int cell : cells) {
    const Cell& own = mesh.cells[cell];
    Element element{mesh.corners(cell), whole.neighbours[cell], {}, own.tag, cell, own.shape, -1};
    for (int face = 0; face < 6; ++face) {
      const Neighbour& other = element.neighbours[face];
      const bool remote = other.cell >= 0 && (whole.owners[other.cell] != whole.owners[cell] || other.rotation > 0 ||
                                              (periodic_through_mpi && is_periodic(mesh, cell, face, other)));
      element.neighbour_rank[face] = remote ? whole.owners[other.cell] : -1;
    }
    if (own.first_offset >= 0) {
      element.first_offset = static_cast<std::int64_t>(part.node_offsets.size());
      std::copy_n(&mesh.node_offsets[own.first_offset], lattice(own.shape, mesh.geometric_order).size(),
                  std::back_inserter(part.node_offsets));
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

DividedMesh divide(Mesh mesh, const std::vector<std::string>& boundaries, int ranks, int order) {
  DividedMesh whole{std::move(mesh), {}, {}};
  orient_and_check_cells(whole.mesh, order);
  whole.neighbours = connect(whole.mesh, boundaries);
  whole.owners = partition_cells(whole.mesh, whole.neighbours, ranks);
  return whole;
}

Partition send_out(const DividedMesh& whole, const Communicator& ranks, bool periodic_through_mpi) {
  const auto dim = static_cast<int>(ranks.max(whole.mesh.dim));
  const auto geometric_order = static_cast<int>(ranks.max(whole.mesh.geometric_order));
  std::vector<std::vector<int>> cells(ranks.size());
  for (int cell = 0; cell < static_cast<int>(whole.owners.size()); ++cell) cells[whole.owners[cell]].push_back(cell);
  Partition part;
  // Rank 0 makes its own part last.
  for (int rank = ranks.size() - 1; rank >= 0; --rank) {
    if (!ranks.is_root() && rank != ranks.rank()) continue;
    part = {dim, geometric_order, {}, {}, {}};
    take_cells(whole, cells[rank], periodic_through_mpi, part);
    if (rank == 0) break;
    pass(part.elements, rank, ranks);
    pass(part.node_offsets, rank, ranks);
  }
  arrange(part);
  part.shape_counts.resize(element_shapes);
  for (const Cell& cell : whole.mesh.cells) ++part.shape_counts[static_cast<int>(cell.shape)];
  ranks.sum(part.shape_counts);
  part.warnings = whole.mesh.warnings;
  part.rotations = whole.mesh.rotations;
  ranks.broadcast(part.rotations);
  return part;
}

Partition distribute(Mesh mesh, const std::vector<std::string>& boundaries, const Communicator& ranks,
                     const DistributionSettings& settings) {
  DividedMesh whole;
  ranks.on_root([&] { whole = divide(std::move(mesh), boundaries, ranks.size(), settings.order); });
  return send_out(whole, ranks, settings.periodic_through_mpi);
}

}  // namespace yoke::mesh
