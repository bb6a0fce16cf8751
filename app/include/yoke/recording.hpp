#pragma once

#include <functional>
#include <memory>
#include <optional>

namespace yoke {

/// Kernels that were recorded once, to be queued again in one call: a CUDA graph. It pays where each kernel is shorter
/// than its launch.
class Recording {
 public:
  /// Records what `launches` queues on `execution_space()`, and runs none of it. They must have run before, and may not
  /// allocate, wait, exchange or call a library. A host build records nothing, nor does one that Kokkos Tools watches.
  static std::optional<Recording> of(const std::function<void()>& launches);

  /// With the arguments that they had when they were recorded.
  void queue() const;

 private:
  explicit Recording(std::shared_ptr<void> graph) : graph_(std::move(graph)) {}
  std::shared_ptr<void> graph_;
};

}  // namespace yoke
