// A stranger's solver, which fails where its deck tells it to.
#include <thread>
#include <yoke/device.hpp>
#include <yoke/plugin.hpp>

namespace {

using yoke::Option;

class Toy : public yoke::Solver {
 public:
  Toy(const yoke::Value& options, const yoke::Environment& environment)
      : options_(options), ranks_(environment.ranks) {}

  std::string description() const override { return "a toy"; }
  std::size_t device_bytes() const override { return options_["claims"].integer(); }
  void set_up(const yoke::Backend& /*backend*/) override {}

  void solve(yoke::Context& context) override {
    const yoke::DeviceArray<char> memory("toy::memory", options_["allocates"].integer());
    for (const yoke::Value& rank : options_["fails-on"].items()) {
      if (rank.integer() == ranks_.rank()) throw std::runtime_error("the toy broke");
    }
    if (const std::int64_t seconds = options_["sleeps"].integer(); seconds > 0) {
      context.progress(0, "asleep", "");
      std::this_thread::sleep_for(std::chrono::seconds(seconds));
    }
    context.result("ranks", ranks_.sum(1));
  }

 private:
  yoke::Value options_;
  yoke::Communicator ranks_;
};

}  // namespace

YOKE_PLUGIN("toys", registry) {
  registry.add_solver<Toy>(
      Option::group("toy", "Counts the ranks.",
                    {Option::integer("claims", "Bytes to ask for.").defaults_to("0"),
                     Option::integer("allocates", "Bytes to take.").defaults_to("0"),
                     Option::integer("sleeps", "Seconds to do nothing for.").defaults_to("0"),
                     Option::list("fails-on", "Ranks that throw.", Option::integer("", "")).defaults_to("[]")}));
}
