#include "support/device_tests.hpp"

#include <sstream>

#include "run/run.hpp"

namespace yoke::test {
namespace {

Runtime* current_runtime = nullptr;

}  // namespace

Runtime& runtime() { return *current_runtime; }

Results run_deck(const TemporaryFolder& folder, const std::string& text, const Strings& overrides) {
  write_file(folder / "deck.yaml", text);
  std::ostringstream log;
  Console console(log, 0);
  Run run(load_deck(folder / "deck.yaml", overrides), OutputFolder(folder / "out", EarlierRun::Overwrite), runtime(),
          console);
  run.execute();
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
  return static_cast<int>(runtime.ranks().max(RUN_ALL_TESTS()));
}
