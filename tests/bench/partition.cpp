// Prints the time, the peak memory of a rank and the cut with which a mesh is read and distributed.
// usage: bench_partition FILE|CELLS [metis] [BOUNDARY ...]      CELLS makes a periodic box of CELLS^3 hexes.
#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <yoke/mesh/box.hpp>
#include <yoke/mesh/distribute.hpp>
#include <yoke/mesh/read.hpp>

int main(int argc, char** argv) {
  using namespace yoke::mesh;
  int threads = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &threads);
  const yoke::Communicator ranks(MPI_COMM_WORLD);
  const std::string source = argc > 1 ? argv[1] : "160";
  const bool by_metis = argc > 2 && std::string(argv[2]) == "metis";
  const std::vector<std::string> boundaries(argv + std::min(argc, by_metis ? 3 : 2), argv + argc);
  DistributionSettings settings;
  if (by_metis) settings.max_gathered = INT64_MAX;

  const auto start = std::chrono::steady_clock::now();
  const int cells = source.find_first_not_of("0123456789") == std::string::npos ? std::stoi(source) : 0;
  const Partition part =
      distribute(cells == 0 ? read_mesh(source, ranks)
                            : make_box({3, {cells, cells, cells}, {}, {{1, 1, 1}}, {true, true, true}}, ranks),
                 boundaries, ranks, settings);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  double sides = 0;
  for (const Element& element : part.elements) {
    for (const int rank : element.neighbour_rank) sides += rank >= 0 && rank != ranks.rank() ? 1 : 0;
  }
  const auto own = static_cast<double>(part.elements.size());
  const std::array figures = {ranks.sum(own), ranks.max(own), ranks.max(static_cast<double>(usage.ru_maxrss) / 1024),
                              ranks.sum(sides) / 2};
  if (ranks.is_root()) {
    fmt::print(
        "{} ranks, {:.0f} elements, at most {:.0f} on a rank: {:.1f} s, highest peak {:.0f} MiB, cut {:.0f} faces\n",
        ranks.size(), figures[0], figures[1], time.count(), figures[2], figures[3]);
  }
  MPI_Finalize();
}
