#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>
#include <yoke/file.hpp>
#include <yoke/option.hpp>
#include <yoke/value.hpp>

#include "io/process.hpp"
#include "support/this_build.hpp"

namespace yoke::test {

using Strings = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;

/// A file of the outside data that may lie beside the repository.
std::filesystem::path outside_file(const std::string& path);

/// YAML, as if it were the file deck.yaml: unchecked, or validated against a declaration.
Value yaml(const std::string& text);
Value validated(const Option& option, const std::string& text, const Strings& overrides = {});

/// The message of the Error that the work throws. The test fails if there is none, or it has another status.
std::string error_of(const std::function<void()>& work, ExitStatus status = ExitStatus::BadInput);

/// The text with its first `from` replaced. Throws if there is none.
std::string replaced(std::string text, const std::string& from, const std::string& to);
inline Strings followed_by(Strings words, const Strings& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}
/// As Windows' Notepad saves it: a byte-order mark and CRLF.
std::string as_windows_text(const std::string& text);
std::size_t count_of(const std::string& text, const std::string& part);
/// The rows of a CSV file of numbers, after its header.
std::vector<std::vector<double>> read_table(const std::filesystem::path& path);
/// All the numbers of an HDF5 dataset. The test fails if there are none.
std::vector<double> read_dataset(const std::filesystem::path& path, const std::string& name);

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

Outcome run_command(const Strings& command);
/// The real executable, alone or, with `ranks`, under the MPI launcher.
Outcome run_yoke(const Strings& arguments, int ranks = 0, const Strings& environment = {});

}  // namespace yoke::test

#define SKIP_WITHOUT_SINGLE_PRECISION() \
  if (!yoke::test::flow_has_single_precision()) GTEST_SKIP() << "this build of flow has no single precision"

#define SKIP_WITHOUT_OUTSIDE_FILE(path)                         \
  if (!std::filesystem::exists(yoke::test::outside_file(path))) \
  GTEST_SKIP() << "the outside file " << (path) << " is absent"
