#include "comm/channel.hpp"

#include <algorithm>

#include "backend/device.hpp"

namespace yoke {
namespace {

/// Finishing one exchange advances all, so ranks may finish theirs in different orders.
std::vector<Channel*> channels;

constexpr std::size_t cache_line_bytes = 64;

std::size_t padded(std::size_t bytes) { return (bytes + cache_line_bytes - 1) / cache_line_bytes * cache_line_bytes; }

}  // namespace

Channel::Channel(const Communicator& ranks, Plan plan)
    : plan_(std::move(plan)),
      requests_(plan_.transfers.size(), MPI_REQUEST_NULL),
      just_completed_(plan_.transfers.size()),
      copied_out_(staged() ? plan_.transfers.size() : 0) {
  MPI_Comm_dup(ranks.handle(), &handle_);
  std::size_t bytes = 0;
  for (const Transfer& transfer : plan_.transfers) bytes += padded(transfer.staging_bytes);
  if (staged() && bytes > 0) staging_ = device::allocate_pinned(bytes);
  std::size_t offset = 0;
  for (const Transfer& transfer : plan_.transfers) {
    buffers_.push_back(staged() ? staging_.get() + offset : transfer.direct);
    offset += padded(transfer.staging_bytes);
  }
  channels.push_back(this);
}

Channel::~Channel() {
  abandon();
  MPI_Comm_free(&handle_);
}

void Channel::abandon() { channels.erase(std::remove(channels.begin(), channels.end(), this), channels.end()); }

void Channel::start(device::QueueHandle kernels) {
  if (started_) throw std::logic_error("an exchange was started twice without finish");
  started_ = true;
  posted_ = completed_ = 0;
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
  while (posted_ < plan_.transfers.size() &&
         (!device::is_gpu_build() || (staged() && plan_.transfers[posted_].before.empty()))) {
    post_next();
  }
}

bool Channel::is_ready(std::size_t transfer) const {
  if (!staged()) return transfer > 0 || data_ready_.reached();
  return plan_.transfers[transfer].before.empty() || copied_out_[transfer].reached();
}

bool Channel::post_next() {
  if (posted_ == plan_.transfers.size() || !is_ready(posted_)) return false;
  plan_.transfers[posted_].post(buffers_[posted_], handle_, &requests_[posted_]);
  ++posted_;
  return true;
}

void Channel::advance() {
  // A send within a node can be a blocking copy, so each one is followed at once by the delivery of what arrived.
  for (bool more = started_; more;) {
    more = post_next();
    if (completed_ == posted_) continue;
    int count = 0;
    MPI_Testsome(static_cast<int>(posted_), requests_.data(), &count, just_completed_.data(), MPI_STATUSES_IGNORE);
    completed_ += count;
    for (int k = 0; k < count && staged(); ++k) {
      const int index = just_completed_[k];
      for (const Transfer::Copy& copy : plan_.transfers[index].after) {
        inbound_.copy(copy.device, buffers_[index] + copy.staging_offset, copy.bytes);
      }
    }
  }
}

void Channel::finish(device::QueueHandle kernels) {
  if (!started_) throw std::logic_error("an exchange was finished without start");
  while (completed_ < plan_.transfers.size()) {
    for (Channel* channel : channels) channel->advance();
  }
  started_ = false;
  if (!staged() || plan_.transfers.empty()) return;
  copied_in_.mark(inbound_.handle());
  copied_in_.hold(kernels);
}

}  // namespace yoke
