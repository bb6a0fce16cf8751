#pragma once

#include "backend/queue.hpp"
#include "comm/plans.hpp"

namespace yoke {

/// Runs a plan as a pipeline: while one chunk is with MPI, the next is leaving the device and the last is arriving.
class Channel {
 public:
  /// Collective: each channel has a communicator of its own, so that its messages meet no others.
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
  bool staged() const { return plan_.transport == Transport::Staged; }
  bool is_ready(std::size_t transfer) const;
  bool post_next();
  /// Posts what is ready and delivers what has arrived, without blocking.
  void advance();

  Plan plan_;
  MPI_Comm handle_ = MPI_COMM_NULL;
  std::shared_ptr<char> staging_;
  std::vector<char*> buffers_;
  std::vector<MPI_Request> requests_;
  std::vector<int> just_completed_;
  device::CopyQueue outbound_;
  device::CopyQueue inbound_;
  device::Event data_ready_;
  std::vector<device::Event> copied_out_;
  device::Event copied_in_;
  std::size_t posted_ = 0;
  std::size_t completed_ = 0;
  bool started_ = false;
};

}  // namespace yoke
