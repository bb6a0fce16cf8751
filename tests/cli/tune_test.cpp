#include "backend/device.hpp"
#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

class Tune : public Cli {
 protected:
  Outcome yoke(const std::string& command, const Strings& settings = {}, int ranks = 0) const {
    Strings words = {command, deck(channel), "--set", "flow.kernels=general"};
    if (command == "run") words.insert(words.end(), {"--output", folder / "out", "--overwrite"});
    for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
    return run_yoke(words, ranks, {"YOKE_CACHE_DIR=" + (folder / "cache").string()});
  }
};

TEST_F(Tune, PrintsEachOperatorAndLeavesWinnersForTheRun) {
  const Outcome outcome = yoke("tune");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  // At order 2, each of a quad's 12 face points lies on a line of 3 of its 9 points.
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("flow quad to faces: 12 x 9, 36 non-zeros"),
                                 HasSubstr("Kokkos Kernels spmv"), HasSubstr("us  <- winner")));
  ASSERT_EQ(yoke("run").status, 0);
  // A GPU's operators are not even built if tiles are known to be faster.
  const char* choice = is_gpu_build() ? "flow quad stage" : "flow quad to faces";
  EXPECT_THAT(summary()["backend"][choice]["why"].get<std::string>(), HasSubstr("remembered"));
}

TEST_F(Tune, KeysChangeKernelsAndNotResults) {
  ASSERT_EQ(yoke("run", {}, 2).status, 0);
  const double flux = summary()["results"]["flux"];
  for (const std::string cutoff : {"0", "8192"}) {
    ASSERT_EQ(yoke("run", {"backend={block-1d: 96, block-2d: [5, 3], gimmik-max-nnz: " + cutoff + "}"}).status, 0);
    EXPECT_NEAR(summary()["results"]["flux"], flux, 1e-14);
    auto backend = summary()["backend"];
    EXPECT_EQ(backend["block-2d"]["value"], "[5, 3]");
    if (!is_gpu_build()) continue;
    EXPECT_EQ(backend["flow quad volume_flux"]["value"], "block [5, 3]");
    EXPECT_EQ(backend["flow quad boundaries"]["value"], "block 96");
    EXPECT_THAT(backend["flow quad gradient"]["value"].get<std::string>(),
                HasSubstr(cutoff == "0" ? "Kokkos" : "generated"));
  }
  EXPECT_THAT(yoke("check", {"backend.block-2d=[128, 8]"}).err, HasSubstr("1024 threads, and the limit is 512"));
}

TEST_F(Tune, OperatorsGiveWhatTilesGiveOnEveryShape) {
  if (!is_gpu_build()) GTEST_SKIP() << "only a GPU has tiles";
  const auto shear = [&](const std::string& aliasing, const std::string& cutoff) {
    const Outcome outcome =
        run(read_file(source_file("tests/data/every-kernel.yaml")),
            {"--overwrite", "--set", "flow.mesh.box={cells: [2, 2, 2], periodic: [x, z], elements: mixed}", "--set",
             "flow.shock-capturing=none", "--set", "flow.anti-alias=" + aliasing, "--set",
             "backend.gimmik-max-nnz=" + cutoff});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return summary()["results"]["shear"].get<double>();
  };
  for (const std::string aliasing : {"[]", "[flux, surface-flux]"})
    EXPECT_NEAR(shear(aliasing, "0") / shear(aliasing, "auto"), 1, 1e-10) << aliasing;
}

}  // namespace
}  // namespace yoke::test
