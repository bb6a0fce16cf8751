#pragma once

#include <memory>
#include <yoke/device.hpp>

namespace yoke {

/// Runs independent kernels beside each other, so that the last blocks of one do not leave the GPU part empty.
/// A Recording may include them. In a host build, every queue is `execution_space()`.
class SideQueues {
 public:
  /// Up to `count` kernels run at once.
  explicit SideQueues(int count);
  SideQueues(const SideQueues&) = delete;
  SideQueues& operator=(const SideQueues&) = delete;
  ~SideQueues();

  /// Each queue in turn. It waits for what `execution_space()` held at the first call since `join`.
  const ExecutionSpace& next();
  /// Makes `execution_space()` wait for them all. The host does not wait.
  void join();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace yoke
