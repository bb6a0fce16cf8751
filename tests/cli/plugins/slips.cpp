// A solver that makes the slip which its deck names.
#include <yoke/checkpoint.hpp>
#include <yoke/csv.hpp>
#include <yoke/device.hpp>
#include <yoke/field_series.hpp>
#include <yoke/plugin.hpp>

namespace {

using namespace yoke;

class Slips : public RestartableSolver {
 public:
  Slips(const Value& options, const Environment& environment)
      : slip_(options["slip"].text()), ranks_(environment.ranks) {}
  std::string description() const override { return slip_; }
  std::size_t device_bytes() const override { return 0; }
  std::string fingerprint() const override { return ""; }
  void restore(const CheckpointReader& /*checkpoint*/) override {}

  void set_up(const Backend& backend) override {
    // With one shape for all slips, the tuner would remember a winner and launch nothing.
    choose_block_1d(*backend.tuner, "slips", slip_, [&](int) {
      if (slip_ == "tuning") throw RunError("the tuned launch was called", "");
    });
  }

  void solve(Context& context) override {
    if (slip_ == "row") context.history("table.csv", {"a", "b"}).write_row({1});
    constexpr std::uint8_t vtk_line = 3;
    // Nobody finishes this series, and its values change at once.
    FieldSeries series("line", {{0, 0, 0, 1, 0, 0}, {0, slip_ == "cell" ? 2 : 1}, {0}, {vtk_line}}, {{"u"}},
                       slip_ == "precision" ? Precision::Single : Precision::Double, ranks_);
    const auto values = to_device(execution_space(), "slips", std::vector<double>(slip_ == "count" ? 3 : 2, 7));
    series.write(context, 0, values);
    Kokkos::deep_copy(execution_space(), values, -1);
  }

  void save(CheckpointWriter& checkpoint) override {
    checkpoint.put_rows("slips/rows", {slip_ == "keys" ? 5 : ranks_.rank()}, 1, {0});
  }

 private:
  std::string slip_;
  Communicator ranks_;
};

}  // namespace

YOKE_PLUGIN("slips", registry) {
  registry.add_solver<Slips>(Option::group("slips", "Slips.", {Option::text("slip", "Which.")}));
}
