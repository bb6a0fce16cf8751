// A program with an MPI and a Kokkos of its own, which runs a deck at three orders.
#include <mpi.h>

#include <Kokkos_Core.hpp>
#include <iostream>
#include <yoke/host.hpp>

namespace {

constexpr const char* deck = R"(
solver: flow
flow:
  mesh: {box: {cells: [6, 2], periodic: [x, y]}}
  equations: euler
  order: 2
  initial: {rho: 1 + sin(2*pi*x)/2, u: 1, p: 1}
  time: {dt: 0.002, end: 0.25}
  integrals: {of: {squared-error: (rho - 1 - sin(2*pi*(x - t))/2)^2}}
)";

int study() {
  yoke::Host host;
  for (const std::string order : {"2", "3", "4"}) {
    yoke::Job job;
    job.text = deck;
    job.overrides = {"flow.order=" + order};
    job.output = "order-" + order;
    job.ranks = MPI_COMM_WORLD;
    job.log = &std::cout;
    const yoke::JobResult result = host.run(job);
    if (result.status != yoke::ExitStatus::Done) {
      std::cerr << result.error << '\n';
      return static_cast<int>(result.status);
    }
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  Kokkos::initialize(argc, argv);
  const int status = study();
  Kokkos::deep_copy(Kokkos::View<double*>("still the program's own", 8), 1.0);
  Kokkos::finalize();
  MPI_Finalize();
  return status;
}
