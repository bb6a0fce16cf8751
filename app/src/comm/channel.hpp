#pragma once

#include <atomic>

#include "backend/queue.hpp"
#include "comm/plans.hpp"

namespace yoke {

/// Runs a plan as a pipeline: while one chunk is with MPI, the next is leaving the device and the last is arriving.
class Channel {
 public:
  /// Collective: each channel has communicators of its own, so that its messages meet no others.
  Channel(const Communicator& ranks, Plan plan);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  void start(device::QueueHandle kernels);
  void finish(device::QueueHandle kernels);
  bool started() const { return started_; }

  /// Takes a channel that is still under way out of the rounds of progress.
  void abandon();

 private:
  /// The transfers that one thread posts, in order, on one communicator. Within a node MPI is a copy by the
  /// processor, and one core copies several times slower than the bus to the GPU.
  struct Lane {
    MPI_Comm handle = MPI_COMM_NULL;
    std::vector<std::size_t> transfers;
    std::vector<MPI_Request> requests;
    std::vector<int> just_completed;
    std::size_t posted = 0;
    std::size_t completed = 0;
  };

  bool staged() const { return plan_.transport == Transport::Staged; }
  bool is_ready(std::size_t transfer) const;
  bool post_next(Lane& lane);
  /// Posts what is ready and delivers what has arrived, without blocking.
  void advance(Lane& lane);
  void drive_until_done(int thread, int threads) const;
  void drive_on_threads(int threads);

  Plan plan_;
  std::vector<Lane> lanes_;
  std::shared_ptr<char> staging_;
  std::vector<char*> buffers_;
  device::Queue outbound_;
  device::Queue inbound_;
  device::Event data_ready_;
  std::vector<device::Event> copied_out_;
  device::Event copied_in_;
  device::Event out_of_kernels_;
  std::atomic<std::int64_t> outstanding_ = 0;
  bool started_ = false;
};

}  // namespace yoke
