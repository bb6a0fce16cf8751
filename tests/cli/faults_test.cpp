#include <unistd.h>

#include <random>

#include "background_fixture.hpp"
#include "checkpoint/file.hpp"
#include "io/hdf5_layout.hpp"

namespace yoke::test {
namespace {

using Faults = InBackground;

TEST_F(Faults, AChainOfJobsWithAWallLimitEqualsTheUnbrokenRun) {
  run_to("whole");
  for (int job = 0; job < 3; ++job) {
    const Outcome outcome = restart({"checkpoint.max-seconds=1e-6"});
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("kernels [0-9.]+%, exchange [0-9.]+%, waiting [0-9.]+%, output"));
  }
  EXPECT_EQ(restart().status, 0);
  expect_unbroken_flow();
  double parts = 0;
  for (const std::string name : {"kernels", "exchange", "waiting", "output"})
    parts += summary()["timing"][name + "-seconds"].get<double>();
  EXPECT_NEAR(parts / summary()["timing"]["solve-seconds"].get<double>(), 1, 0.1);
}

TEST_F(Faults, TwoRunsCannotShareAFolder) {
  const pid_t first = launch(endless);
  wait_for("out/probes.csv");
  for (const char* flag : {"--restart", "--overwrite"}) {
    const Outcome second = run_yoke(words("out", {}, flag));
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("another run is using this folder"));
  }
  ::kill(first, SIGTERM);
  EXPECT_EQ(running.get().status, 4);
}

/// YOKE_KILLS sets how many. Every fourth kills one of two ranks.
TEST_F(Faults, ARestartAfterAKillAtAnyMomentGivesTheUnbrokenResult) {
  const char* asked = std::getenv("YOKE_KILLS");
  const int kills = asked != nullptr ? std::atoi(asked) : 4;
  const Strings writing = {"checkpoint={every: 0.004, keep: 1}"};
  run_to("whole", writing);
  const double duration = read_summary(folder / "whole").timing.at("solve-seconds");
  std::mt19937 generator(1);
  int in_a_write = 0;
  for (int killed = 0; killed < kills && !HasFailure();) {
    const int ranks = killed % 4 == 3 ? 2 : 0;
    fs::remove_all(folder / "out");
    const pid_t victim = launch(writing, ranks);
    wait_for("out");
    const Seconds delay(std::uniform_real_distribution(0.0, duration)(generator));
    if (running.wait_for(delay) == std::future_status::timeout) ::kill(victim, SIGKILL);
    running.get();
    if (fs::exists(folder / "out/summary.json") && summary()["status"] == "done") continue;
    ++killed;
    const fs::directory_iterator files(folder / "out");
    in_a_write +=
        std::any_of(begin(files), end(files), [](const fs::path& file) { return file.extension() == ".part"; }) ? 1 : 0;
    EXPECT_EQ(restart({}, ranks).err, "");
    expect_unbroken_flow(ranks > 0 ? 1e-12 : 0);
  }
  fmt::print("{} of {} kills left a file half written\n", in_a_write, kills);
}

TEST_F(Faults, ATruncatedOrCorruptedCheckpointFallsBackToTheOneBefore) {
  run_to("whole");
  run_to("out", {"checkpoint={every: 0.03, keep: 3}"});
  const std::vector<fs::path> kept = checkpoints();
  fs::resize_file(kept[2], fs::file_size(kept[2]) - 1);
  const double value = CheckpointReader(kept[1]).numbers("flow/solution/quads")[5];
  const std::string bits(reinterpret_cast<const char*>(&value), sizeof value);
  write_file(kept[1], replaced(read_file(kept[1]), bits, static_cast<char>(bits[0] ^ 1) + bits.substr(1)));
  const Outcome outcome = restart({"checkpoint.keep=9"}, 2);
  EXPECT_EQ(count_of(outcome.out, "is passed over"), 2) << outcome.err;
  expect_unbroken_flow(1e-12);

  for (const fs::path& path : checkpoints()) fs::resize_file(path, 100);
  const Outcome none = restart();
  EXPECT_EQ(none.status, 2);
  EXPECT_THAT(none.err, HasSubstr("no checkpoint in this folder is whole"));
}

TEST_F(Faults, NoDamagedByteGivesWrongNumbers) {
  start_hdf5();
  const CheckpointReader sound(source_file("tests/data/checkpoint-format-1.h5"));
  const std::string bytes = read_file(sound.path());
  std::mt19937 generator(1);
  int refused = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::string damaged = bytes;
    char& byte = damaged[generator() % bytes.size()];
    byte = static_cast<char>(byte ^ (1 + generator() % 255));
    const fs::path path = deck(damaged, fmt::format("{}.h5", trial));
    if (!is_whole_checkpoint(path, {})) {
      ++refused;
      continue;
    }
    const CheckpointReader found(path);
    ASSERT_EQ(found.names(), sound.names());
    for (const char* name : {"flow/solution/quads", "flow/solution/triangles.keys", "flow/schedule"})
      ASSERT_EQ(found.numbers(name), sound.numbers(name));
  }
  EXPECT_GT(refused, 100);  // The rest of the file is padding.
}

TEST_F(Faults, AFullDiskIsAnErrorAndKeepsTheLastCheckpoint) {
  common = {"flow.mesh.box.cells=[12, 12]", "flow.time.dt=0.0004"};
  run_to("whole");
  ASSERT_EQ(restart({"checkpoint.max-seconds=1e-6"}).status, 4);
  // To a process, a limit on the size of a file is a full disk. Fields meet it first, and without them a checkpoint.
  for (const auto& [settings, file] :
       {std::pair{Strings{}, "fields-000001.vtkhdf"}, {endless, "checkpoint-000002.h5"}}) {
    Strings overrides = settings;
    overrides.emplace_back("checkpoint.every=0.05");
    // An MPI on UCX would make larger files for its shared memory.
    const Strings limited = {"env", "UCX_TLS=self", "prlimit", "--fsize=65536"};
    const Outcome outcome = run_command(after(limited, words("out", overrides, "--restart")));
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("cannot write"), HasSubstr(file), HasSubstr("Free some space")));
    EXPECT_FALSE(fs::exists(folder / "out" / (std::string(file) + ".part")));
  }
  EXPECT_THAT(restart().out, HasSubstr("checkpoint-000001.h5"));
  expect_unbroken_flow();
}

TEST_F(Faults, AReadOnlyFolderIsAnError) {
  const Strings as_a_user = ::geteuid() == 0
                                ? Strings{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"}
                                : Strings{"env"};
  ASSERT_EQ(restart({"checkpoint.max-seconds=1e-6"}).status, 4);
  if (run_command(after(as_a_user, {"--version"})).status != 0)
    GTEST_SKIP() << "root cannot give up its right to write";
  fs::permissions(folder / "out", fs::perms::owner_read | fs::perms::owner_exec);
  const Outcome outcome = run_command(after(as_a_user, words("out", {}, "--restart")));
  fs::permissions(folder / "out", fs::perms::owner_all);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("Permission denied"));
  EXPECT_EQ(restart().status, 0);
}

}  // namespace
}  // namespace yoke::test
