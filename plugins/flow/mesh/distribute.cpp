#include "mesh/distribute.hpp"

#include <algorithm>

namespace yoke::flow {
namespace {

bool is_periodic(const Mesh& mesh, int cell, int face, const Neighbour& other) {
  const FaceNodes own = mesh.face_nodes(cell, face);
  return !std::is_permutation(own.begin(), own.end(), mesh.face_nodes(other.cell, other.face).begin());
}

std::vector<Element> make_elements(const WholeMesh& whole, const std::vector<int>& cells, bool periodic_through_mpi) {
  std::vector<Element> elements;
  elements.reserve(cells.size());
  for (const int cell : cells) {
    Element element{whole.mesh.corners(cell), whole.neighbours[cell], {}, whole.mesh.cells[cell].tag, cell};
    for (int face = 0; face < 6; ++face) {
      const Neighbour& other = element.neighbours[face];
      const bool remote = other.cell >= 0 && (whole.owners[other.cell] != whole.owners[cell] ||
                                              (periodic_through_mpi && is_periodic(whole.mesh, cell, face, other)));
      element.neighbour_rank[face] = remote ? whole.owners[other.cell] : -1;
    }
    elements.push_back(element);
  }
  return elements;
}

std::vector<Element> send_parts(const WholeMesh& whole, const Communicator& ranks, MPI_Datatype type,
                                bool periodic_through_mpi) {
  std::vector<std::vector<int>> cells(ranks.size());
  for (int cell = 0; cell < static_cast<int>(whole.owners.size()); ++cell) cells[whole.owners[cell]].push_back(cell);
  for (int rank = 1; rank < ranks.size(); ++rank) {
    const std::vector<Element> elements = make_elements(whole, cells[rank], periodic_through_mpi);
    MPI_Send(elements.data(), static_cast<int>(elements.size()), type, rank, 0, ranks.handle());
  }
  return make_elements(whole, cells[0], periodic_through_mpi);
}

std::vector<Element> receive_part(const Communicator& ranks, MPI_Datatype type) {
  MPI_Status status;
  int count = 0;
  MPI_Probe(0, 0, ranks.handle(), &status);
  MPI_Get_count(&status, type, &count);
  std::vector<Element> elements(count);
  MPI_Recv(elements.data(), count, type, 0, 0, ranks.handle(), MPI_STATUS_IGNORE);
  return elements;
}

}  // namespace

MeshPart distribute(const WholeMesh& whole, int dim, const Communicator& ranks, bool periodic_through_mpi) {
  // One rank may have no MPI at all.
  if (ranks.size() == 1) return arrange_part(dim, send_parts(whole, ranks, MPI_DATATYPE_NULL, periodic_through_mpi));
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(sizeof(Element), MPI_BYTE, &type);
  MPI_Type_commit(&type);
  const std::vector<Element> elements =
      ranks.is_root() ? send_parts(whole, ranks, type, periodic_through_mpi) : receive_part(ranks, type);
  MPI_Type_free(&type);
  return arrange_part(dim, elements);
}

}  // namespace yoke::flow
