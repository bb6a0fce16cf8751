#include "suite/junit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/xml.hpp"

namespace yoke {
namespace {

std::string test_case(const Verdict& verdict) {
  const std::string folder = verdict.deck.parent_path().string();
  const std::string head = fmt::format(R"(    <testcase classname="{}" name="{}" file="{}" time="{:.3f}")",
                                       xml_text(folder.empty() ? "." : folder), xml_text(verdict.deck.filename()),
                                       xml_text(verdict.deck), verdict.seconds);
  if (verdict.status == ExitStatus::Done) return head + "/>\n";
  return fmt::format(
      "{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n      <system-out>{4}</system-out>\n    </testcase>\n", head,
      verdict.status == ExitStatus::ExpectationFailed ? "failure" : "error",
      xml_text(verdict.details.substr(0, verdict.details.find('\n'))), xml_text(verdict.details),
      xml_text(verdict.log));
}

}  // namespace

std::string junit_report(const std::vector<Verdict>& verdicts) {
  std::string cases;
  int failures = 0;
  int errors = 0;
  double seconds = 0;
  for (const Verdict& verdict : verdicts) {
    cases += test_case(verdict);
    if (verdict.status != ExitStatus::Done) ++(verdict.status == ExitStatus::ExpectationFailed ? failures : errors);
    seconds += verdict.seconds;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"yoke\" {0}>\n{1}"
      "  </testsuite>\n</testsuites>\n",
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", verdicts.size(), failures, errors, seconds),
      cases);
}

}  // namespace yoke
