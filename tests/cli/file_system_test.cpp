// On file systems that fail as some clusters' do.
#include <cerrno>

#include "restart_fixture.hpp"

namespace yoke::test {
namespace {

class FileSystem : public Restart {
 protected:
  FileSystem() { common = {"flow.mesh.box.elements=quads", "flow.time.end=0.04"}; }

  Strings failing(const std::string& call, int code, const std::string& file) const {
    return {preload, "FAULT_CALL=" + call, fmt::format("FAULT_ERRNO={}", code), "FAULT_FILE=" + file};
  }

  const std::string preload = "LD_PRELOAD=" + built_file("lib/libfile_system_faults.so");
};

TEST_F(FileSystem, OneWithNoLocksTakesCheckpointsFieldsAndScans) {
  constexpr int not_supported_on_lustre = 524;
  for (const auto& [code, ranks] : {std::pair{ENOLCK, 0}, {not_supported_on_lustre, 2}}) {
    const Strings no_locks = failing("flock", code, "/");
    EXPECT_EQ(run_yoke(words("out", {}, "--overwrite"), ranks, no_locks).err, "");
    EXPECT_THAT(restart({"flow.time.end=0.05"}, ranks, no_locks).out, HasSubstr("Going on from"));
    EXPECT_EQ(summary()["status"], "done");
    EXPECT_EQ(run_yoke({"check", source_file("inputs/phantom.yaml")}, 0, no_locks).err, "");
  }
}

TEST_F(FileSystem, AFailureThatShowsOnlyAtCloseOrSyncIsExitThree) {
  for (const char* call : {"close", "fsync"}) {
    for (const std::string file : {"fields-000001", "averages-0", "fields.vtkhdf.series", "probes.csv",
                                   "picture-u-000001", "checkpoint-000001", "summary.json"}) {
      fs::remove_all(folder / "out");
      const Outcome outcome = run_yoke(words("out", {file[0] == 'c' ? "checkpoint={}" : "checkpoint=null"}), 0,
                                       failing(call, EDQUOT, file));
      EXPECT_EQ(outcome.status, 3) << call << ' ' << file;
      EXPECT_THAT(outcome.err, AllOf(HasSubstr(file), HasSubstr("quota exceeded")));
    }
    const Strings training = {"train", source_file("inputs/breast-cancer.libsvm"), deck("old", "model")};
    EXPECT_EQ(run_yoke(training, 0, failing(call, EDQUOT, "/model")).status, 3);
    EXPECT_EQ(read_file(folder / "model"), "old");
    const Strings scanning = {"run",          source_file("inputs/phantom.yaml"), "--output", folder / call, "--set",
                              "tomo.rows=[0]"};
    EXPECT_EQ(run_yoke(scanning, 0, failing(call, EDQUOT, "slices.h5")).status, 3) << call;
  }
}

TEST_F(FileSystem, AdviceFitsTheCause) {
  const Outcome outcome = run_yoke(words("out", {}), 0, failing("fsync", EIO, "probes.csv"));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Input/output error"), Not(HasSubstr("Free some space"))));
}

TEST_F(FileSystem, StandardOutputThatIsLostIsExitThree) {
  for (const Strings& arguments : {Strings{"schema"}, {"check", deck_file}, words("out", {})}) {
    Strings command = {"sh", "-c", R"(exec "$0" "$@" >/dev/full)", built_file("bin/yoke")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    EXPECT_EQ(run_command(command).status, 3) << arguments[0];
  }
}

TEST_F(FileSystem, TenTimesTheFieldFilesAreTenTimesTheWriting) {
  const auto bytes_for = [&](int steps) {
    const Strings command = {"run", fault_file("channel.yaml"), "--output", folder / "out", "--overwrite"};
    const Strings overrides = {"flow.mesh.box.cells=[1, 1]", "flow.fields.every-steps=1",
                               fmt::format("flow.time.end={}*0.002", steps)};
    EXPECT_EQ(run_yoke(settings(overrides, command), 0, {preload, "WRITE_LOG=" + (folder / "log").string()}).err, "");
    EXPECT_EQ(nlohmann::json::parse(read_file(folder / "out/fields.vtkhdf.series"))["files"].size(), steps + 1);
    return std::stod(read_file(folder / "log"));
  };
  const double few = bytes_for(30);
  EXPECT_LT(bytes_for(300), 10 * few);
}

}  // namespace
}  // namespace yoke::test
