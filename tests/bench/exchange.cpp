// The exchange by message size: each rank passes a message to the next. Run it on one rank, or on two.
#include <cstdio>
#include <yoke/exchange.hpp>

#include "backend/queue.hpp"
#include "bench.hpp"
#include "comm/plans.hpp"
#include "timing.hpp"

namespace yoke::bench {
namespace {

constexpr int repeats = 15;

class Ring {
 public:
  Ring(const Communicator& ranks, std::size_t bytes)
      : ranks_(ranks),
        bytes_(bytes),
        next_((ranks.rank() + 1) % ranks.size()),
        previous_((ranks.rank() + ranks.size() - 1) % ranks.size()),
        out_("bench::out", bytes),
        in_("bench::in", bytes) {
    Kokkos::deep_copy(space_, out_, 'y');
  }

  /// What a first port does: copy to ordinary host memory, send, copy back.
  double pageable() const {
    std::vector<char> out(bytes_);
    std::vector<char> in(bytes_);
    return rate([&] {
      Kokkos::deep_copy(HostSpan<char>(out.data(), bytes_), out_);
      MPI_Sendrecv(out.data(), static_cast<int>(bytes_), MPI_BYTE, next_, 0, in.data(), static_cast<int>(bytes_),
                   MPI_BYTE, previous_, 0, ranks_.handle(), MPI_STATUS_IGNORE);
      Kokkos::deep_copy(in_, HostSpan<char>(in.data(), bytes_));
    });
  }

  double through(Transport transport, int lanes) const {
    NeighbourExchange exchange({ranks_, transport, lanes}, {{next_, out_, 0, bytes_}}, {{previous_, in_, 0, bytes_}});
    return rate([&] {
      exchange.start(space_);
      exchange.finish(space_);
    });
  }

  /// The staged path's own chunks and events, without MPI between them; or, as the ceiling, one whole copy.
  double pinned_copies(bool to_host, bool whole) const {
    const auto pinned = device::allocate_pinned(bytes_);
    std::fill_n(pinned.get(), bytes_, 1);
    const device::Queue queue;
    const std::size_t chunk = whole ? bytes_ : std::min(bytes_, staged_chunk_bytes(bytes_));
    std::vector<device::Event> copied(bytes_ / chunk);
    return rate([&] {
      for (std::size_t at = 0; at < bytes_; at += chunk) {
        queue.copy(to_host ? pinned.get() + at : in_.data() + at, to_host ? out_.data() + at : pinned.get() + at,
                   chunk);
        if (to_host || at + chunk == bytes_) copied[at / chunk].mark(queue.handle());
      }
      copied.back().wait();
    });
  }

 private:
  template <class Work>
  double rate(const Work& work) const {
    ranks_.barrier();
    return static_cast<double>(bytes_) / ranks_.max(median_seconds(repeats, work)) / 1e9;
  }

  const ExecutionSpace& space_ = execution_space();
  Communicator ranks_;
  std::size_t bytes_;
  int next_;
  int previous_;
  DeviceArray<char> out_;
  DeviceArray<char> in_;
};

}  // namespace

void run(const Backend& backend) {
  const bool speaks = backend.ranks.is_root();
  if (speaks) {
    std::printf("GB/s each way on %d rank(s); the last column needs backend.mpi-type=cuda-aware\n",
                backend.ranks.size());
    std::printf("     KiB  to host (whole)  to device (whole)  pageable  pipelined  CUDA-aware\n");
  }
  for (std::size_t kibibytes = 4; kibibytes <= std::size_t{256} * 1024; kibibytes *= 4) {
    const Ring ring(backend.ranks, kibibytes * 1024);
    const double rates[] = {ring.pinned_copies(true, false),
                            ring.pinned_copies(true, true),
                            ring.pinned_copies(false, false),
                            ring.pinned_copies(false, true),
                            ring.pageable(),
                            ring.through(Transport::Staged, backend.lanes),
                            backend.transport == Transport::Direct ? ring.through(Transport::Direct, 1) : NAN};
    if (speaks) {
      std::printf("%8zu %9.1f (%4.1f) %11.1f (%4.1f) %9.2f %10.2f %11.2f\n", kibibytes, rates[0], rates[1], rates[2],
                  rates[3], rates[4], rates[5], rates[6]);
    }
  }
}

}  // namespace yoke::bench
