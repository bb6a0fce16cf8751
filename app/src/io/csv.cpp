#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <yoke/csv.hpp>
#include <yoke/file.hpp>

namespace yoke {
namespace {

/// Quotes as RFC 4180 does. A leading apostrophe keeps a spreadsheet from running a name as a formula.
std::string text_cell(const std::string& name) {
  std::string text = name.find_first_of("=+-@\t\r") == 0 ? "'" + name : name;
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

CsvWriter::CsvWriter(std::filesystem::path path, const std::vector<std::string>& columns)
    : path_(std::move(path)), file_(path_, std::ios::binary) {
  std::string header;
  for (const std::string& column : columns) header += (header.empty() ? "" : ",") + text_cell(column);
  write_line(header);
}

void CsvWriter::write_row(const std::vector<double>& values) { write_line(fmt::format("{}", fmt::join(values, ","))); }

void CsvWriter::write_line(const std::string& line) {
  if (!(file_ << line << '\n' << std::flush)) throw write_error(path_, std::strerror(errno));
}

}  // namespace yoke
