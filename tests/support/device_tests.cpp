#include "support/device_tests.hpp"

#include <sstream>

#include "run/run.hpp"
#include "support/gpu_turn.hpp"

namespace yoke::test {
namespace {

Runtime* current_runtime = nullptr;
std::optional<GpuTurn> turn;

void take_turn() {
  if (current_runtime->ranks().is_root()) turn.emplace();
}

class TurnTaker : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& /*test*/) override { take_turn(); }
  void OnTestEnd(const testing::TestInfo& /*test*/) override { leave_gpu_to_others(); }
};

}  // namespace

Runtime& runtime() { return *current_runtime; }

void leave_gpu_to_others() { turn.reset(); }

Results run_deck(const TemporaryFolder& folder, const std::string& text, const Strings& overrides,
                 const Winners& winners) {
  leave_gpu_to_others();
  write_file(folder / "deck.yaml", text);
  std::ostringstream log;
  Console console(log, 0);
  Run run(load_deck(folder / "deck.yaml", overrides), OutputFolder(folder / "out", EarlierRun::Overwrite), runtime(),
          console);
  run.execute([&] {
    runtime().tuner().prefer(winners);
    take_turn();
  });
  return run.summary().results;
}

Results run_deck(const std::string& text, const Strings& overrides) {
  return run_deck(TemporaryFolder(), text, overrides);
}

}  // namespace yoke::test

/// Arguments that GoogleTest leaves are settings, such as backend.mpi-type=cuda-aware.
int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  if (testing::GTEST_FLAG(list_tests)) return RUN_ALL_TESTS();
  const yoke::Value backend = yoke::load_backend({argv + 1, argv + argc});
  yoke::Runtime runtime(backend);
  yoke::test::current_runtime = &runtime;
  runtime.start_device(backend);
  testing::UnitTest::GetInstance()->listeners().Append(new yoke::test::TurnTaker);
  return static_cast<int>(runtime.ranks().max(RUN_ALL_TESTS()));
}
