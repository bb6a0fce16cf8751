#include <sstream>
#include <yoke/csv.hpp>

#include "io/console.hpp"
#include "run/expectations.hpp"
#include "run/output_folder.hpp"
#include "run/summary.hpp"
#include "support/support.hpp"

namespace yoke::test {
namespace {

std::string progress_of(int columns, double seconds) {
  std::ostringstream text;
  Console console(text, columns);
  for (int step = 1; step <= 1000; ++step) console.progress(step / 1000.0, seconds * step / 1000, "t = 1", "5 G/s");
  console.log("done");
  return text.str();
}

TEST(Progress, TerminalGetsOneLineWithBarRateAndTimeLeft) {
  const std::string text = progress_of(72, 200);
  EXPECT_THAT(text, HasSubstr("\r[#####.....]  50%  t = 1  5 G/s  1 min 40 s left"));
  EXPECT_EQ(count_of(text, "\n"), 2);
}

TEST(Progress, BatchLogGetsFewPlainLines) {
  const std::string text = progress_of(0, 50);
  EXPECT_EQ(count_of(text, "%"), 10);
  EXPECT_EQ(text.find_first_of("\r\033"), std::string::npos);
  EXPECT_EQ(count_of(progress_of(0, 0.5), "%"), 1);
}

TEST(Progress, ASecondTaskGetsItsLinesToo) {
  std::ostringstream text;
  Console console(text, 0);
  for (int step = 0; step < 200; ++step)
    console.progress((step % 100 + 1) / 100.0, step, step < 100 ? "one" : "two", "");
  EXPECT_EQ(count_of(text.str(), "two"), 11);
}

TEST(Csv, NamesStayTextAndNumbersReadBackExactly) {
  const TemporaryFolder folder;
  CsvWriter(folder / "a.csv", {"t", "a,\"b\"", "=1+1"}).write_row({0.1, 1.0 / 3, -2e-300});
  EXPECT_THAT(read_file(folder / "a.csv"), testing::StartsWith("t,\"a,\"\"b\"\"\",'=1+1\n"));
  EXPECT_THAT(read_table(folder / "a.csv")[0], testing::ElementsAre(0.1, 1.0 / 3, -2e-300));
}

TEST(Csv, FullDiskFailsTheRun) {
  EXPECT_THAT(error_of([] { CsvWriter("/dev/full", {"t"}); }, ExitStatus::RunFailed), HasSubstr("No space left"));
}

TEST(InputFile, TruncatedArchiveIsRefused) {
  const TemporaryFolder folder;
  for (const std::string name : {"channel-22.msh.gz", "channel-22.msh.xz"}) {
    std::filesystem::copy_file(source_file("tests/data/" + name), folder / name);
    EXPECT_EQ(read_file(folder / name), read_file(source_file("tests/data/channel-22.msh")));
    std::filesystem::resize_file(folder / name, 400);
    EXPECT_THAT(error_of([&] { read_file(folder / name); }), AllOf(HasSubstr(name), HasSubstr("truncated")));
  }
}

TEST(OutputFolder, OverwriteRemovesOnlyTheFilesOfTheEarlierRun) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "out");
  for (const char* name : {"out/old.csv", "out/notes.txt", "outside.txt"}) write_file(folder / name, "x");
  Summary summary;
  summary.files = {"old.csv", "../outside.txt"};
  write_summary(folder / "out", summary);

  EXPECT_THAT(error_of([&] { OutputFolder(folder / "out", EarlierRun::Refuse).open({}, {}); }),
              HasSubstr("--overwrite"));
  OutputFolder output(folder / "out", EarlierRun::Overwrite);
  output.open({}, {});
  EXPECT_TRUE(exists(folder / "out/old.csv"));
  output.commit();
  EXPECT_FALSE(exists(folder / "out/old.csv"));
  EXPECT_TRUE(exists(folder / "out/notes.txt"));
  EXPECT_TRUE(exists(folder / "outside.txt"));
}

TEST(OutputFolder, RefusesAUsersFileAndANameThatLeadsOutside) {
  const TemporaryFolder folder;
  write_file(folder / "mine.csv", "x");
  OutputFolder output(folder / "", EarlierRun::Refuse);
  output.open({}, {});
  EXPECT_THAT(error_of([&] { output.claim("mine.csv"); }), HasSubstr("would replace"));
  EXPECT_THAT(error_of([&] { output.claim("../a.csv"); }, ExitStatus::RunFailed), HasSubstr("plain name"));
}

TEST(Expectations, ToleranceIsAbsolutePlusRelative) {
  const Value expect = yaml("a: {value: -8, atol: 1, rtol: 0.25}");
  EXPECT_THAT(missed_expectations(expect, {{"a", -11}}), testing::IsEmpty());
  EXPECT_THAT(missed_expectations(expect, {{"a", -11.5}}),
              testing::ElementsAre("deck.yaml:1: a: expected -8, found -11.5: off by 3.5, with a tolerance of 3"));
  EXPECT_EQ(missed_expectations(expect, {{"a", NAN}}).size(), 1);
  EXPECT_THAT(missed_expectations(expect, {{"b", -8}}), testing::ElementsAre(HasSubstr("no such result")));
}

}  // namespace
}  // namespace yoke::test
