#pragma once

namespace yoke::test {

/// While it lives, no other test that takes turns uses the GPU. Each wait for a GPU that processes share costs a switch
/// of contexts, so tests that wait often are many times quicker one after another. It does nothing in a host build.
class GpuTurn {
 public:
  /// Waits for the turn.
  GpuTurn();
  GpuTurn(const GpuTurn&) = delete;
  GpuTurn& operator=(const GpuTurn&) = delete;
  ~GpuTurn();

 private:
  int file_ = -1;
};

}  // namespace yoke::test
