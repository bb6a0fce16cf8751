#include <metis.h>

#include <yoke/mesh/partitioner.hpp>

#include "dual_graph.hpp"
#include "rendezvous.hpp"
#include "scotch.hpp"

namespace yoke::mesh {
namespace {

/// With fewer cells for each rank there is nothing to optimise, and the partitioners complain.
constexpr int few_cells = 4;

std::vector<int> partition_by_metis(DualGraph<idx_t> graph, int ranks) {
  auto cells = static_cast<idx_t>(graph.costs.size());
  std::vector<idx_t> owners(cells);
  if (ranks == 1 || cells < few_cells * ranks) {
    for (idx_t cell = 0; cell < cells; ++cell) owners[cell] = static_cast<idx_t>(std::int64_t{cell} * ranks / cells);
    return {owners.begin(), owners.end()};
  }
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_SEED] = 1;
  options[METIS_OPTION_UFACTOR] = static_cast<idx_t>(1000 * imbalance);
  idx_t constraints = 1;
  idx_t parts = ranks;
  idx_t cut = 0;
  const int status = METIS_PartGraphKway(&cells, &constraints, graph.starts().data(), graph.adjacent.data(),
                                         graph.costs.data(), nullptr, graph.shared_faces.data(), &parts, nullptr,
                                         nullptr, options.data(), &cut, owners.data());
  if (status != METIS_OK) {
    throw RunError("METIS could not partition the mesh: status " + std::to_string(status),
                   "Give rank 0 more memory, or use fewer elements at a higher order.");
  }
  return {owners.begin(), owners.end()};
}

}  // namespace

std::vector<int> partition_cells(const Mesh& mesh, const std::vector<Neighbours>& neighbours, int ranks) {
  return partition_by_metis({mesh, neighbours, {}, Cuts::Fewest}, ranks);
}

std::vector<int> partition_slices(const Mesh& mesh, const std::vector<Neighbours>& neighbours,
                                  const Communicator& ranks, [[maybe_unused]] std::int64_t max_gathered, Cuts cuts) {
  if (ranks.size() == 1) return std::vector<int>(neighbours.size());
#ifdef YOKE_HAS_SCOTCH
  const std::int64_t cells = ranks.place(static_cast<std::int64_t>(neighbours.size())).total;
  if (mesh.is_slice && cells > std::max(max_gathered, std::int64_t{few_cells} * ranks.size()))
    return partition_by_scotch(mesh, neighbours, ranks, cuts);
#endif
  DualGraph<idx_t> graph(mesh, neighbours, ranks, cuts);
  for (std::vector<idx_t>* array : {&graph.costs, &graph.degrees, &graph.adjacent, &graph.shared_faces})
    *array = ranks.gather(std::move(*array));
  std::vector<int> owners;
  ranks.on_root([&] { owners = partition_by_metis(std::move(graph), ranks.size()); });
  return scatter(ranks, std::move(owners), neighbours.size());
}

}  // namespace yoke::mesh
