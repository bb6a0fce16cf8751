#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <charconv>
#include <cstring>
#include <yoke/csv.hpp>
#include <yoke/file.hpp>

#include "io/csv_cell.hpp"

namespace yoke {
namespace {

void cut_back(const std::filesystem::path& path, const std::string& header, std::uintmax_t bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string found(header.size(), '\0');
  file.read(found.data(), static_cast<std::streamsize>(found.size()));
  if (found != header || file.seekg(static_cast<std::streamoff>(bytes) - 1).get() != '\n') {
    throw InputError({path.string()},
                     found != header ? "this history has other columns than the deck now gives it"
                                     : "this history was cut short or edited after the checkpoint",
                     "Move it away, and the restart begins a new one.");
  }
  std::error_code error;
  std::filesystem::resize_file(path, bytes, error);
  if (error) throw write_error(path, error.message());
}

}  // namespace

std::string csv_cell(const std::string& text) {
  double number = 0;
  const bool is_number =
      std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
  std::string inert = !is_number && text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
  if (inert.find_first_of(",\"\r\n") == std::string::npos) return inert;
  std::string quoted = "\"";
  for (const char c : inert) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

CsvWriter::CsvWriter(std::filesystem::path path, const std::vector<std::string>& columns, std::uintmax_t kept_bytes)
    : path_(std::move(path)), bytes_(kept_bytes) {
  std::string header;
  for (const std::string& column : columns) header += (header.empty() ? "" : ",") + csv_cell(column);
  if (kept_bytes > 0) cut_back(path_, header + '\n', kept_bytes);
  file_.open(path_, kept_bytes > 0 ? std::ios::binary | std::ios::app : std::ios::binary);
  if (kept_bytes == 0) write_line(header);
}

void CsvWriter::write_row(const std::vector<double>& values) {
  if (!path_.empty()) write_line(fmt::format("{}", fmt::join(values, ",")));
}

void CsvWriter::write_line(const std::string& line) {
  if (!(file_ << line << '\n' << std::flush)) throw write_error(path_, std::strerror(errno));
  bytes_ += line.size() + 1;
}

}  // namespace yoke
