#pragma once

namespace yoke {

/// Where a run's time goes. Time in no region counts as Kernels.
enum class Activity { Kernels, Exchange, Waiting, Output };

/// While it lives, this thread's time counts towards an activity, and Kokkos Tools sees a region of that name.
/// Regions nest, and the innermost takes the time.
class Region {
 public:
  Region(const char* name, Activity activity);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region();

 private:
  Activity outer_;
};

}  // namespace yoke
