#include "msh_cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <yoke/error.hpp>

namespace yoke::mesh {
namespace {

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

}  // namespace

MshCursor::MshCursor(std::string file, std::string_view contents)
    : file_(std::move(file)), rest_(contents), file_bytes_(contents.size()) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (rest_.substr(0, byte_order_mark.size()) == byte_order_mark) rest_.remove_prefix(byte_order_mark.size());
}

void MshCursor::skip_space() {
  for (; !rest_.empty() && is_space(rest_[0]); rest_.remove_prefix(1)) {
    if (rest_[0] == '\n' && rest_.size() > 1) ++line_;
  }
}

std::string_view MshCursor::word() {
  skip_space();
  if (rest_.empty()) fail_truncated();
  const auto length = static_cast<std::size_t>(std::find_if(rest_.begin(), rest_.end(), is_space) - rest_.begin());
  const std::string_view found = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return found;
}

bool MshCursor::take_word(std::string_view wanted) {
  skip_space();
  return rest_.substr(0, wanted.size()) == wanted && word() == wanted;
}

std::string MshCursor::begin_section() {
  skip_space();
  if (rest_.empty()) return "";
  const std::string_view header = word();
  if (header[0] != '$' || header.size() == 1) {
    fail("expected a section of a Gmsh file, such as $MeshFormat",
         "Give a .msh file as Gmsh writes it, in format 2.2 or 4.1, or an SU2 or CGNS mesh.");
  }
  return section_ = header.substr(1);
}

void MshCursor::end_section() {
  binary_ = false;
  const std::string_view found = word();
  if (found == "$End" + section_) return;
  if (rest_.empty()) fail_truncated();
  fail_damaged(fmt::format("expected $End{}, found {}", section_,
                           has_lines_ ? fmt::format("\"{:.40}\"", found) : "more data than its counts say"));
}

void MshCursor::skip_section() {
  const std::string end = "$End" + section_;
  for (std::string_view found = word(); found != end;) found = word();
}

void MshCursor::start_binary() {
  const std::size_t line_end = rest_.find('\n');
  if (line_end == std::string_view::npos) fail_truncated();
  rest_.remove_prefix(line_end + 1);
  binary_ = true;
  has_lines_ = false;
}

void MshCursor::skip_records(std::int64_t count, std::int64_t numbers) {
  if (count > static_cast<std::int64_t>(rest_.size()) / (8 * numbers)) fail_truncated();
  rest_.remove_prefix(count * 8 * numbers);
}

std::string MshCursor::quoted_name() {
  skip_space();
  const std::size_t close = rest_.find_first_of("\"\n", 1);
  if (close == std::string_view::npos) fail_truncated();
  if (rest_[0] != '"' || rest_[close] != '"') fail_damaged("expected a name in double quotes");
  std::string name(rest_.substr(1, close - 1));
  rest_.remove_prefix(close + 1);
  return name;
}

template <class Number>
Number MshCursor::number(const char* kind) {
  Number value{};
  if (binary_) {
    if (rest_.size() < sizeof value) fail_truncated();
    rest_.copy(reinterpret_cast<char*>(&value), sizeof value);
    rest_.remove_prefix(sizeof value);
    return value;
  }
  const std::string_view text = word();
  if (rest_.empty()) fail_truncated();
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + (text[0] == '+' ? 1 : 0), end, value);
  if (error != std::errc() || stop != end) fail_damaged(fmt::format("expected {}, found \"{:.40}\"", kind, text));
  return value;
}

int MshCursor::integer() { return number<std::int32_t>("a whole number"); }

std::int64_t MshCursor::size() {
  const auto value = number<std::int64_t>("a whole number");
  if (value < 0) fail_damaged(fmt::format("a count or a tag is {}", value));
  return value;
}

double MshCursor::real() {
  const auto value = number<double>("a number");
  if (std::isnan(value)) fail_damaged("a number is NaN");
  return value;
}

InputError MshCursor::error(const std::string& problem, const std::string& remedy) const {
  return InputError({file_, line()},
                    has_lines_ ? problem : fmt::format("at byte {}: {}", file_bytes_ - rest_.size(), problem), remedy);
}

InputError MshCursor::damage(const std::string& problem) const {
  return error(fmt::format("${:.40}: {}", section_, problem),
               "The section is damaged or does not match its counts: write the mesh from Gmsh again.");
}

void MshCursor::fail_truncated() const {
  fail(fmt::format("the file ends inside ${:.40}", section_), "It is truncated: copy it again, or write it from Gmsh.");
}

}  // namespace yoke::mesh
