#include <thread>

#include "support/device_tests.hpp"

namespace yoke::test {
namespace {

class Tuning : public testing::Test {
 protected:
  /// The candidates do nothing. Which of them are right decides the winner.
  std::size_t choose(std::size_t right, const std::string& machine = "a", bool afresh = false) const {
    TimingTuner tuner({}, Cache(folder / "cache"), machine);
    if (afresh) tuner.forget_winners();
    TuningTask task{"task", "shape", {}};
    for (std::size_t k = 0; k < 3; ++k)
      task.candidates.push_back({std::to_string(k), [] {}, [=] { return k == right; }});
    return tuner.choose(task);
  }

  const TemporaryFolder folder;
};

TEST_F(Tuning, WinnerIsRememberedForItsMachineUntilItIsTunedAfresh) {
  EXPECT_EQ(choose(1), 1);
  EXPECT_EQ(choose(2), 1);
  EXPECT_EQ(choose(2, "b"), 2);
  EXPECT_EQ(choose(0, "a", true), 0);
  EXPECT_EQ(choose(2), 0);
  EXPECT_THAT(error_of([&] { choose(9, "c"); }, ExitStatus::RunFailed), HasSubstr("no candidate for task"));
}

TEST_F(Tuning, CandidateThatCannotLaunchIsPassedOver) {
  TimingTuner tuner({}, Cache(folder / "cache"), "a");
  const auto refused = [] { throw std::runtime_error("requested too large team size"); };
  EXPECT_EQ(tuner.choose({"task", "shape", {{"large", refused}, {"small", [] {}}}}), 1);
  EXPECT_THAT(tuner.table(), testing::ContainsRegex("large +cannot launch"));
  EXPECT_THAT(error_of(
                  [&] {
                    tuner.choose({"task", "shape", {{"one", refused}, {"two", refused}}});
                  },
                  ExitStatus::RunFailed),
              HasSubstr("too large team size"));
}

TEST_F(Tuning, DamagedEntryIsTunedAgainAndMended) {
  for (const auto damage : {+[](const std::string& text) { return text.substr(0, text.size() - 1) + "0"; },
                            +[](const std::string& text) { return text.substr(0, 9); },
                            +[](const std::string&) { return std::string(); }}) {
    choose(1, "a", true);
    const std::filesystem::path entry = *std::filesystem::directory_iterator(folder / "cache");
    write_file(entry, damage(read_file(entry)));
    EXPECT_EQ(choose(2), 2);
    EXPECT_EQ(choose(0), 2);
  }
}

TEST_F(Tuning, CacheThatCannotBeWrittenCostsOnlyTime) {
  write_file(folder / "cache", "a file in the folder's place");
  EXPECT_EQ(choose(1), 1);
  EXPECT_EQ(choose(2), 2);
  TimingTuner tuner({}, Cache(folder / "cache"), "a");
  EXPECT_EQ(tuner.remember("key", [] { return "value"; }), "value");
  EXPECT_THAT(tuner.storage_warning(), HasSubstr("YOKE_CACHE_DIR"));
}

TEST_F(Tuning, ReadersSeeOnlyWholeEntriesWhileOthersWrite) {
  const Cache cache(folder / "cache");
  const Strings values = {std::string(100000, 'a'), std::string(7, '\n'), std::string(300000, '\0')};
  ASSERT_TRUE(cache.store("key", values[0]));
  std::vector<std::thread> threads;
  for (const std::string& value : values) {
    threads.emplace_back([&] {
      for (int round = 0; round < 50; ++round) {
        EXPECT_TRUE(cache.store("key", value));
        EXPECT_EQ(std::count(values.begin(), values.end(), cache.find("key")), 1);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace yoke::test
