#include <omp.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <yoke/memory.hpp>

#include "backend/device.hpp"
#include "backend/queue.hpp"
#include "io/attempt.hpp"

namespace yoke {
namespace {

/// Small enough to stay in a core's cache until the bus has read it.
constexpr std::size_t piece_bytes = std::size_t{1} << 20;
constexpr int most_threads = 16;

/// Two pinned buffers for each thread: it fills one while the other travels.
class Staging {
 public:
  explicit Staging(int threads) : memory_(device::allocate_pinned(2 * threads * piece_bytes)), emptied_(2 * threads) {}

  void send(const std::vector<Upload>& pieces) {
    // Waking the threads takes as long as copying a few pieces.
    const int threads = pieces.size() > 4 ? static_cast<int>(emptied_.size()) / 2 : 1;
    std::vector<std::exception_ptr> errors(threads);
    std::atomic<std::size_t> next = 0;
#pragma omp parallel num_threads(threads)
    errors[omp_get_thread_num()] = attempt([&] { feed(omp_get_thread_num(), pieces, next); });
    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
    for (int slot = 0; slot < 2 * threads; ++slot) emptied_[slot].wait();
  }

 private:
  void feed(int thread, const std::vector<Upload>& pieces, std::atomic<std::size_t>& next) {
    queue_.use_on_this_thread();
    int slot = 2 * thread;
    for (std::size_t at = next++; at < pieces.size(); at = next++, slot ^= 1) {
      char* buffer = memory_.get() + slot * piece_bytes;
      emptied_[slot].wait();
      std::memcpy(buffer, pieces[at].from, pieces[at].bytes);
      queue_.copy(pieces[at].to, buffer, pieces[at].bytes);
      emptied_[slot].mark(queue_.handle());
    }
  }

  std::shared_ptr<char> memory_;
  std::vector<device::Event> emptied_;
  device::Queue queue_;
};

std::vector<Upload> cut_into_pieces(const std::vector<Upload>& uploads) {
  std::vector<Upload> pieces;
  for (const Upload& whole : uploads) {
    for (std::size_t at = 0; at < whole.bytes; at += piece_bytes) {
      pieces.push_back({static_cast<char*>(whole.to) + at, static_cast<const char*>(whole.from) + at,
                        std::min(piece_bytes, whole.bytes - at)});
    }
  }
  return pieces;
}

}  // namespace

std::size_t free_device_bytes() { return device::free_bytes(); }

void upload(const std::vector<Upload>& uploads) {
  const std::vector<Upload> pieces = cut_into_pieces(uploads);
  device::wait();
  if (is_gpu_build()) {
    // Pinning takes longer than most uploads, so the buffers last as long as the process.
    static auto* const staging = new Staging(std::min(omp_get_max_threads(), most_threads));
    staging->send(pieces);
    return;
  }
#pragma omp parallel for if (pieces.size() > 4)
  for (const Upload& piece : pieces) std::memcpy(piece.to, piece.from, piece.bytes);
}

}  // namespace yoke
