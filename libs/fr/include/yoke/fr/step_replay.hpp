#pragma once

#include <yoke/device.hpp>
#include <yoke/fr/kernels/fault_flag.hpp>
#include <yoke/recording.hpp>

namespace yoke::fr {

/// The kernels of a recorded step always raise faults as step 0, in a flag of their own. This gives those their label.
struct LabelKernel {
  unsigned long long* first;
  unsigned long long* own_flag_and_label;

  KOKKOS_FUNCTION void operator()(std::int64_t /*index*/) const {
    const unsigned long long label = own_flag_and_label[1]++;
    if (own_flag_and_label[0] != FaultFlag::clear && *first == FaultFlag::clear)
      *first = own_flag_and_label[0] + (label << FaultFlag::step_shift);
  }
};

/// On a small mesh a kernel is shorter than its launch. So a step whose length keeps coming is recorded, and replayed.
class StepReplay {
 public:
  StepReplay() : own_("fr::recorded_fault", 2) { Kokkos::deep_copy(own_, FaultFlag::clear); }

  /// `launches(flag, label)` queues a step of this length, which may not depend on the time.
  template <class Launches>
  void step(double dt, unsigned long long* fault, int label, const Launches& launches) {
    repeats_ = dt == last_dt_ ? std::min(repeats_ + 1, repeats_to_record + 1) : 0;
    last_dt_ = dt;
    if (repeats_ == repeats_to_record && dt != recorded_dt_) {
      recorded_dt_ = dt;
      recording_ = Recording::of([&] {
        launches(own_.data(), 0);
        Kokkos::parallel_for("fr::label_fault", Range(execution_space(), 0, 1), LabelKernel{fault, own_.data()});
      });
    }
    if (!recording_ || dt != recorded_dt_) return launches(fault, label);
    if (label != next_label_) Kokkos::deep_copy(execution_space(), Kokkos::subview(own_, std::pair(1, 2)), label);
    next_label_ = label + 1;
    recording_->queue();
  }

 private:
  /// More than come between two estimates of a stable step.
  static constexpr int repeats_to_record = 12;

  DeviceArray<unsigned long long> own_;
  std::optional<Recording> recording_;
  double recorded_dt_ = 0;
  double last_dt_ = 0;
  int repeats_ = 0;
  int next_label_ = -1;
};

}  // namespace yoke::fr
