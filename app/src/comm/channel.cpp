#include "comm/channel.hpp"

#include <omp.h>

#include <algorithm>
#include <optional>
#include <yoke/region.hpp>

#include "backend/device.hpp"
#include "comm/mpi_session.hpp"

namespace yoke {
namespace {

/// Finishing one exchange advances all, so ranks may finish theirs in different orders.
std::vector<Channel*> channels;

constexpr std::size_t cache_line_bytes = 64;

std::size_t padded(std::size_t bytes) { return (bytes + cache_line_bytes - 1) / cache_line_bytes * cache_line_bytes; }

/// One rank with nothing to send has no use for MPI, and so does not start it.
int usable_lanes(const Communicator& ranks, const Plan& plan) {
  if (ranks.size() == 1 && plan.transfers.empty()) return 0;
  MpiSession::require();
  int thread_support = 0;
  MPI_Query_thread(&thread_support);
  return thread_support == MPI_THREAD_MULTIPLE ? plan.lanes : 1;
}

}  // namespace

Channel::Channel(const Communicator& ranks, Plan plan)
    : plan_(std::move(plan)), lanes_(usable_lanes(ranks, plan_)), copied_out_(staged() ? plan_.transfers.size() : 0) {
  std::size_t bytes = 0;
  for (const Transfer& transfer : plan_.transfers) bytes += padded(transfer.staging_bytes);
  if (staged() && bytes > 0) staging_ = device::allocate_pinned(bytes);
  std::size_t offset = 0;
  for (const Transfer& transfer : plan_.transfers) {
    lanes_[transfer.chunk % lanes_.size()].transfers.push_back(buffers_.size());
    buffers_.push_back(staged() ? staging_.get() + offset : transfer.direct);
    offset += padded(transfer.staging_bytes);
  }
  for (Lane& lane : lanes_) {
    MPI_Comm_dup(ranks.handle(), &lane.handle);
    lane.requests.resize(lane.transfers.size(), MPI_REQUEST_NULL);
    lane.just_completed.resize(lane.transfers.size());
  }
  channels.push_back(this);
}

Channel::~Channel() {
  abandon();
  for (Lane& lane : lanes_) MPI_Comm_free(&lane.handle);
}

void Channel::abandon() { channels.erase(std::remove(channels.begin(), channels.end(), this), channels.end()); }

void Channel::start(device::QueueHandle kernels) {
  if (started_) throw std::logic_error("an exchange was started twice without finish");
  started_ = true;
  outstanding_ = static_cast<std::int64_t>(plan_.transfers.size());
  if (plan_.transfers.empty()) return;
  data_ready_.mark(kernels);
  if (staged()) {
    copied_in_.wait();  // The last round's data must have left the staging buffer.
    data_ready_.hold(outbound_.handle());
    data_ready_.hold(inbound_.handle());
    for (std::size_t index = 0; index < plan_.transfers.size(); ++index) {
      const auto& copies = plan_.transfers[index].before;
      for (const Transfer::Copy& copy : copies)
        outbound_.copy(buffers_[index] + copy.staging_offset, copy.device, copy.bytes);
      if (!copies.empty()) copied_out_[index].mark(outbound_.handle());
    }
  }
  // On a GPU only receives are posted here: the caller has kernels to queue before the host spends time on sends.
  const auto posts_now = [&](std::size_t index) {
    return !is_gpu_build() || (staged() && plan_.transfers[index].before.empty());
  };
  for (Lane& lane : lanes_) {
    lane.posted = lane.completed = 0;
    while (lane.posted < lane.transfers.size() && posts_now(lane.transfers[lane.posted])) post_next(lane);
  }
}

bool Channel::is_ready(std::size_t transfer) const {
  if (!staged()) return data_ready_.reached();
  return plan_.transfers[transfer].before.empty() || copied_out_[transfer].reached();
}

bool Channel::post_next(Lane& lane) {
  if (lane.posted == lane.transfers.size() || !is_ready(lane.transfers[lane.posted])) return false;
  const std::size_t index = lane.transfers[lane.posted];
  plan_.transfers[index].post(buffers_[index], lane.handle, &lane.requests[lane.posted++]);
  return true;
}

void Channel::advance(Lane& lane) {
  // A send within a node can be a blocking copy, so each one is followed at once by the delivery of what arrived.
  for (bool more = started_; more;) {
    more = post_next(lane);
    if (lane.completed == lane.posted) continue;
    int count = 0;
    MPI_Testsome(static_cast<int>(lane.posted), lane.requests.data(), &count, lane.just_completed.data(),
                 MPI_STATUSES_IGNORE);
    for (int k = 0; k < count && staged(); ++k) {
      const std::size_t index = lane.transfers[lane.just_completed[k]];
      for (const Transfer::Copy& copy : plan_.transfers[index].after) {
        inbound_.copy(copy.device, buffers_[index] + copy.staging_offset, copy.bytes);
      }
    }
    lane.completed += count;
    if (count > 0) outstanding_ -= count;
  }
}

void Channel::drive_until_done(int thread, int threads) const {
  // An exchange costs only the time for which the device has nothing else to do.
  std::optional<Region> hidden;
  if (thread == 0 && is_gpu_build()) hidden.emplace("yoke::hidden_exchange", Activity::Kernels);
  while (outstanding_ > 0) {
    if (hidden && out_of_kernels_.reached()) hidden.reset();
    for (Channel* channel : channels) {
      for (std::size_t lane = thread; lane < channel->lanes_.size(); lane += threads)
        channel->advance(channel->lanes_[lane]);
    }
  }
}

void Channel::drive_on_threads(int threads) {
  std::exception_ptr error;
#pragma omp parallel num_threads(threads)
  try {
    inbound_.use_on_this_thread();
    drive_until_done(omp_get_thread_num(), omp_get_num_threads());
  } catch (...) {
#pragma omp critical
    error = std::current_exception();
    outstanding_ = 0;
  }
  if (error) std::rethrow_exception(error);
}

void Channel::finish(device::QueueHandle kernels) {
  if (!started_) throw std::logic_error("an exchange was finished without start");
  if (plan_.transfers.empty()) {
    started_ = false;
    return;
  }
  const Region region("yoke::exchange", Activity::Exchange);
  out_of_kernels_.mark(kernels);
  const auto busy_lanes =
      std::count_if(lanes_.begin(), lanes_.end(), [](const Lane& lane) { return !lane.transfers.empty(); });
  if (busy_lanes > 1) {
    drive_on_threads(static_cast<int>(busy_lanes));
  } else {
    drive_until_done(0, 1);
  }
  started_ = false;
  if (!staged()) return;
  copied_in_.mark(inbound_.handle());
  copied_in_.hold(kernels);
}

}  // namespace yoke
