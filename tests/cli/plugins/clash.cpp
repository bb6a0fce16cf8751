// An extension whose first part is good, and whose second has the name of a key that flow has.
#include <yoke/flow/monitor.hpp>
#include <yoke/plugin.hpp>

namespace {

using namespace yoke::flow;

struct Idle : Monitor {
  explicit Idle(const MonitorInput& input) : Monitor(input, {}) {}
  void record(const Moment& /*now*/, yoke::Context& /*context*/) override {}
};

}  // namespace

YOKE_EXTENSION("clash", "flow", registry) {
  add_monitor<Idle>(registry, yoke::Option::group("idle", "", {}));
  add_monitor<Idle>(registry, yoke::Option::group("time", "", {}));
}
