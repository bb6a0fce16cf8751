#include "scotch.hpp"

// It needs MPI's and stdio's headers before it.
#include <ptscotch.h>

#include "dual_graph.hpp"

namespace yoke::mesh {
namespace {

void check_scotch(int status) {
  if (status != 0)
    throw RunError("PT-Scotch could not partition the mesh",
                   "Its own message is above. If memory ran out, use more nodes.");
}

/// One of the library's objects, which is freed by its own function.
template <class T, void (*Exit)(T*)>
struct Owned {
  template <class... Arguments>
  explicit Owned(int (*init)(T*, Arguments...), Arguments... arguments) {
    check_scotch(init(&object, arguments...));
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { Exit(&object); }

  T object{};
};

}  // namespace

std::vector<int> partition_by_scotch(const Mesh& mesh, const std::vector<Neighbours>& neighbours,
                                     const Communicator& ranks, Cuts cuts) {
  if (SCOTCH_numSizeof() != sizeof(SCOTCH_Num)) {
    throw RunError("the PT-Scotch that was loaded has integers of another size than the one that Yoke was built with",
                   "Put that one first on LD_LIBRARY_PATH.");
  }
  DualGraph<SCOTCH_Num> own(mesh, neighbours, ranks, cuts);
  std::vector<SCOTCH_Num> starts = own.starts();
  const auto cells = static_cast<SCOTCH_Num>(own.costs.size());
  const SCOTCH_Num edges = starts.back();
  std::vector<SCOTCH_Num> owners(cells);
  // A null array would mean that there is none, and all ranks must agree on that.
  for (std::vector<SCOTCH_Num>* array : {&own.costs, &own.adjacent, &own.shared_faces, &owners}) array->reserve(1);

  // One thread and a fixed seed give the same parts in every run.
  Owned<SCOTCH_Context, SCOTCH_contextExit> context(SCOTCH_contextInit);
  check_scotch(SCOTCH_contextOptionSetNum(&context.object, SCOTCH_OPTIONNUMDETERMINISTIC, 1));
  check_scotch(SCOTCH_contextRandomClone(&context.object));
  SCOTCH_contextRandomSeed(&context.object, 1);
  check_scotch(SCOTCH_contextThreadSpawn(&context.object, 1, nullptr));

  Owned<SCOTCH_Dgraph, SCOTCH_dgraphExit> graph(SCOTCH_dgraphInit, ranks.handle());
  check_scotch(SCOTCH_dgraphBuild(&graph.object, 0, cells, cells, starts.data(), nullptr, own.costs.data(), nullptr,
                                  edges, edges, own.adjacent.data(), nullptr, own.shared_faces.data()));
  Owned<SCOTCH_Dgraph, SCOTCH_dgraphExit> bound(SCOTCH_dgraphInit, ranks.handle());
  check_scotch(SCOTCH_contextBindDgraph(&context.object, &graph.object, &bound.object));
  Owned<SCOTCH_Strat, SCOTCH_stratExit> strategy(SCOTCH_stratInit);
  check_scotch(
      SCOTCH_stratDgraphMapBuild(&strategy.object, SCOTCH_STRATDEFAULT, ranks.size(), ranks.size(), imbalance));
  check_scotch(SCOTCH_dgraphPart(&bound.object, ranks.size(), &strategy.object, owners.data()));
  return {owners.begin(), owners.end()};
}

}  // namespace yoke::mesh
