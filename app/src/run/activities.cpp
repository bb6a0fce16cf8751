#include "run/activities.hpp"

#include <chrono>
#include <utility>

#include "backend/device.hpp"

namespace yoke {
namespace {

using Clock = std::chrono::steady_clock;

struct Ledger {
  std::array<double, activity_names.size()> seconds{};
  Activity current = Activity::Kernels;
  Clock::time_point since = Clock::now();

  Activity turn_to(Activity next) {
    const auto start = std::exchange(since, Clock::now());
    seconds[static_cast<int>(current)] += std::chrono::duration<double>(since - start).count();
    return std::exchange(current, next);
  }
};

thread_local Ledger ledger;

}  // namespace

Region::Region(const char* name, Activity activity) : outer_(ledger.turn_to(activity)) { device::push_region(name); }

Region::~Region() {
  device::pop_region();
  ledger.turn_to(outer_);
}

std::array<double, activity_names.size()> take_activity_seconds() {
  ledger.turn_to(ledger.current);
  return std::exchange(ledger.seconds, {});
}

}  // namespace yoke
