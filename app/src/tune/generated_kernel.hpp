#pragma once

#include <memory>
#include <yoke/tuner.hpp>

#include "backend/queue.hpp"
#include "tune/kernel_source.hpp"

namespace yoke {

/// A KernelSource, which NVRTC compiles when it is first needed. Only a CUDA build has this.
class GeneratedKernel {
 public:
  GeneratedKernel(KernelSource source, Tuner& tuner);

  /// Needs no device, so that many can be compiled at once.
  void compile();
  void launch(device::QueueHandle queue, const void* in, void* out, long long width);

 private:
  KernelSource source_;
  Tuner& tuner_;
  std::string architecture_;
  std::string binary_;
  std::shared_ptr<void> library_;
  void* kernel_ = nullptr;
};

}  // namespace yoke
