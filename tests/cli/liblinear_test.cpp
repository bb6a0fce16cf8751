// Yoke beside the programs of Debian's liblinear-tools.
#include <map>
#include <sstream>

#include "cli_fixture.hpp"
#include "data/libsvm.hpp"
#include "linear/reference.hpp"

namespace yoke::test {
namespace {

Strings words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

class Liblinear : public Cli {
 protected:
  void SetUp() override {
    if (run_command({"sh", "-c", "command -v liblinear-train"}).status != 0)
      GTEST_SKIP() << "liblinear-train is absent";
  }

  /// Smooth functions of the row's number, with a label of 2 or 3 classes, or with 0 a real one.
  std::string rows(int classes, int features = 6) const {
    std::string text;
    for (int row = 0; row < 200; ++row) {
      const double signal = std::sin(0.7 * row) + 0.5 * std::sin(1.4 * row + 1) + 0.5 * std::sin(row * row);
      text += classes == 0    ? fmt::format("{:.4f}", 3 * signal + 1)
              : classes == 2  ? (signal > 0.7 ? "1" : "-1")
              : signal > 0.5  ? "4"
              : signal > -0.5 ? "9"
                              : "2";
      for (int j = 1; j <= features; ++j) {
        if ((row + j) % 7 != 0) text += fmt::format(" {}:{:.5f}", j, std::sin(0.7 * j * row + j - 1));
      }
      text += '\n';
    }
    return deck(text, fmt::format("rows-{}-{}", classes, features));
  }

  /// Runs `train` or `predict` of one or the other, and gives what it printed.
  static std::string call(bool yoke, const std::string& program, const std::string& options, const Strings& files) {
    Strings words = words_of((yoke ? program : "liblinear-" + program) + " " + options);
    words.insert(words.end(), files.begin(), files.end());
    const Outcome outcome = yoke ? run_yoke(words) : run_command(words);
    EXPECT_EQ(outcome.status, 0) << options << outcome.err;
    return outcome.out;
  }

  void expect_identical_predictions(const std::string& data, const std::string& model,
                                    const std::string& options) const {
    EXPECT_EQ(call(true, "predict", options, {data, model, folder / "ours"}),
              call(false, "predict", options, {data, model, folder / "theirs"}));
    EXPECT_EQ(read_file(folder / "ours"), read_file(folder / "theirs"));
  }

  const std::string ours = folder / "yoke.model";
  const std::string theirs = folder / "liblinear.model";
};

TEST_F(Liblinear, ModelsAgreeAndPassBothWaysWithIdenticalPredictions) {
  for (const auto& [classes, options] : std::vector<std::pair<int, std::string>>{{2, ""},
                                                                                 {2, "-s 0 -B 2 -w1 3 -w-1 0.5"},
                                                                                 {3, "-s 7 -c 0.3 -w9 4"},
                                                                                 {3, "-s 2 -B 1"},
                                                                                 {2, "-s 3 -c 0.5"},
                                                                                 {0, "-s 11 -p 0.4"},
                                                                                 {0, "-s 12 -B 1"},
                                                                                 {0, "-s 13 -c 0.1 -B 0"}}) {
    SCOPED_TRACE(options);
    call(true, "train", options + " -e 1e-12", {rows(classes), ours});
    call(false, "train", options + " -e 1e-7", {rows(classes), theirs});
    const Strings own = words_of(read_file(ours));
    const Strings other = words_of(read_file(theirs));
    ASSERT_EQ(own.size(), other.size());
    const auto header = std::find(own.begin(), own.end(), "w") - own.begin() + 1;
    EXPECT_EQ(Strings(own.begin(), own.begin() + header), Strings(other.begin(), other.begin() + header));
    for (std::size_t k = header; k < own.size(); ++k) EXPECT_NEAR(std::stod(own[k]), std::stod(other[k]), 1e-4);
    const bool logistic = own[1].find("_LR") != std::string::npos;
    for (const std::string& model : {ours, theirs})
      expect_identical_predictions(rows(classes, 9), model, logistic ? "-b 1" : "");
  }
}

TEST_F(Liblinear, DefaultGapEndsNoHigherThanItsDefault) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/linear/heart_scale");
  for (const std::string name : {"heart_scale", "svmguide1"}) {
    const std::string data = outside_file("data/linear/" + name);
    const linear::Dataset table = linear::read_libsvm(data, {}, {});
    for (const auto& [solver, loss] : std::map<std::string, std::string>{{"0", "logistic"},
                                                                         {"1", "squared-hinge"},
                                                                         {"2", "squared-hinge"},
                                                                         {"3", "hinge"},
                                                                         {"7", "logistic"},
                                                                         {"11", "squared-epsilon-insensitive"},
                                                                         {"12", "squared-epsilon-insensitive"},
                                                                         {"13", "epsilon-insensitive"}}) {
      call(true, "train", "-s " + solver, {data, ours});
      call(false, "train", "-s " + solver, {data, theirs});
      EXPECT_LE(primal_of_model(linear::read_model(ours), 0, table, loss),
                primal_of_model(linear::read_model(theirs), 0, table, loss))
          << name << " -s " << solver;
    }
  }
}

TEST_F(Liblinear, ModelsOfItsOtherSolversPredictAlike) {
  for (const auto& [classes, solver] : {std::pair{2, "-s 4"}, {3, "-s 4 -B 1"}, {2, "-s 5"}, {3, "-s 6"}}) {
    call(false, "train", solver, {rows(classes), theirs});
    expect_identical_predictions(rows(classes, 4), theirs, "");
  }
}

TEST_F(Liblinear, OutputLinesAreTheSame) {
  const auto from_objective = [](const std::string& out) { return out.substr(out.find("Objective value")); };
  for (const std::string solver : {"-s 1", "-s 7"}) {
    EXPECT_EQ(from_objective(call(true, "train", solver + " -e 1e-12", {rows(2), ours})),
              from_objective(call(false, "train", solver + " -e 1e-8", {rows(2), theirs})));
  }
  for (const auto& [classes, options] : {std::pair{2, "-s 2 -v 5"}, {3, "-s 0 -v 3"}, {0, "-s 11 -v 7"}}) {
    const std::string tight = std::string(options) + " -q -e 1e-10";
    EXPECT_EQ(call(true, "train", tight, {rows(classes)}), call(false, "train", tight, {rows(classes)}));
  }
}

TEST_F(Liblinear, SearchStartsAndEndsAlike) {
  const auto ends = [](const std::string& out) {
    return out.substr(0, out.find('\n', out.find('\n') + 1)) + out.substr(out.find("Best C"));
  };
  for (const auto& [classes, options] : {std::pair{2, "-C"}, {3, "-C -s 0 -v 3"}, {0, "-C -s 11 -v 2 -p 1"}}) {
    const std::string tight = std::string(options) + " -e 1e-10";
    EXPECT_EQ(ends(call(true, "train", tight, {rows(classes)})), ends(call(false, "train", tight, {rows(classes)})));
  }
}

}  // namespace
}  // namespace yoke::test
