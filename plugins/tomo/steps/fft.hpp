#pragma once

#include "steps/arrays.hpp"
#include "support/host_fft.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cufft.h>

#include <array>
#include <map>
#include <yoke/error.hpp>
#endif

namespace yoke::tomo {

/// Transforms of one shape, in place and on the device's queue: cuFFT's on a GPU and Eigen's on the host.
template <class Real>
class Fft {
 public:
  Fft(int height, int width) : height_(height), width_(width) {}

#ifndef KOKKOS_ENABLE_CUDA
  void run(Complex<Real>* values, int count, Direction direction) {
    host_fft(reinterpret_cast<std::complex<Real>*>(values), count, height_, width_, direction);
  }

 private:
#else
  void run(Complex<Real>* values, int count, Direction direction) {
    const int sign = direction == Direction::Forward ? CUFFT_FORWARD : CUFFT_INVERSE;
    const cufftHandle plan = plan_for(count);
    check(cufftSetWorkArea(plan, work_.data()));
    if constexpr (std::is_same_v<Real, float>) {
      auto* const data = reinterpret_cast<cufftComplex*>(values);
      check(cufftExecC2C(plan, data, data, sign));
    } else {
      auto* const data = reinterpret_cast<cufftDoubleComplex*>(values);
      check(cufftExecZ2Z(plan, data, data, sign));
    }
  }

 private:
  struct Plan {
    Plan() { check(cufftCreate(&handle)); }
    Plan(const Plan&) = delete;
    ~Plan() { cufftDestroy(handle); }
    cufftHandle handle = 0;
  };

  static void check(cufftResult result) {
    if (result == CUFFT_SUCCESS) return;
    throw RunError("cuFFT failed with the code " + std::to_string(result),
                   "If the device is short of memory, lower \"batch-rows\" or use \"bin\".");
  }

  /// A plan is for one number of transforms. All of them share one work area.
  cufftHandle plan_for(int count) {
    const auto [entry, is_new] = plans_.try_emplace(count);
    const cufftHandle plan = entry->second.handle;
    if (!is_new) return plan;
    std::array<long long, 2> shape = {height_, width_};
    const int rank = height_ > 1 ? 2 : 1;
    std::size_t bytes = 0;
    check(cufftSetAutoAllocation(plan, 0));
    check(cufftMakePlanMany64(plan, rank, &shape[2 - rank], nullptr, 1, 0, nullptr, 1, 0,
                              std::is_same_v<Real, float> ? CUFFT_C2C : CUFFT_Z2Z, count, &bytes));
    check(cufftSetStream(plan, execution_space().cuda_stream()));
    if (bytes >= work_.size()) {
      execution_space().fence();
      work_ = {};
      work_ = allocate<char>("tomo::fft_work", static_cast<std::int64_t>(bytes) + 1);
    }
    return plan;
  }

  std::map<int, Plan> plans_;
  DeviceArray<char> work_;
#endif
  int height_;
  int width_;
};

}  // namespace yoke::tomo
