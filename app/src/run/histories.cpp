#include "run/histories.hpp"

#include <algorithm>
#include <cstdlib>
#include <yoke/file.hpp>

#include "io/csv_cell.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

const std::string length_group = "run/histories/";
const std::string end_group = "run/history-ends/";
const std::string series_group = "run/series/";

std::string bytes_before(const fs::path& path, std::uintmax_t end, std::uintmax_t count) {
  std::string text;
  count = std::min(count, end);
  InputFile(path).append(end - count, count, text);
  return text;
}

}  // namespace

bool Histories::awaits(const fs::path& path) const {
  return restored_.count(path.filename()) > 0 && open_.count(path) == 0;
}

std::uintmax_t Histories::kept_bytes(const fs::path& path) const {
  if (!awaits(path) || !fs::exists(path)) return 0;
  const Extent& extent = restored_.at(path.filename());
  if (fs::file_size(path) < extent.bytes ||
      bytes_before(path, extent.bytes, extent.last_bytes.size()) != extent.last_bytes)
    throw edited_history(path);
  return extent.bytes;
}

CsvWriter& Histories::open(const fs::path& path, const std::vector<std::string>& columns, bool is_root) {
  if (!is_root) return open_[path];
  return open_.try_emplace(path, path, columns, kept_bytes(path)).first->second;
}

std::vector<std::vector<double>> Histories::earlier_rows(const fs::path& path) const {
  std::vector<std::vector<double>> rows;
  const std::uintmax_t bytes = kept_bytes(path);
  if (bytes == 0) return rows;
  const auto lines = parse_csv(bytes_before(path, bytes, bytes));
  for (std::size_t line = 1; line < lines.size(); ++line) {
    if (lines[line].size() != lines[0].size()) throw edited_history(path);
    std::vector<double>& row = rows.emplace_back();
    for (const std::string& cell : lines[line]) row.push_back(std::strtod(cell.c_str(), nullptr));
  }
  return rows;
}

std::vector<double>& Histories::series(const std::string& name) { return series_[series_group + name]; }

std::vector<std::string> Histories::restored_names() const {
  std::vector<std::string> names;
  names.reserve(restored_.size());
  for (const auto& [name, extent] : restored_) names.push_back(name);
  return names;
}

void Histories::sync() const {
  for (const auto& [path, table] : open_) table.sync();
}

void Histories::close() {
  for (auto& [path, table] : open_) table.close();
}

void Histories::save(CheckpointWriter& checkpoint, const Communicator& ranks) const {
  constexpr std::uintmax_t compared_bytes = 256;
  std::map<std::string, Extent> extents = restored_;
  ranks.together([&] {
    for (const auto& [path, table] : open_) {
      const bool is_there = ranks.is_root() && fs::is_regular_file(path);
      extents[path.filename()] = {table.bytes(), is_there ? bytes_before(path, table.bytes(), compared_bytes) : ""};
    }
  });
  for (const auto& [name, extent] : extents) {
    checkpoint.put(length_group + name, {static_cast<double>(extent.bytes)});
    checkpoint.put_text(end_group + name, extent.last_bytes);
  }
  for (const auto& [dataset, times] : series_) checkpoint.put(dataset, times);
}

void Histories::restore(const CheckpointReader& checkpoint) {
  for (const std::string& dataset : checkpoint.names()) {
    if (dataset.rfind(series_group, 0) == 0) series_[dataset] = checkpoint.numbers(dataset);
    if (dataset.rfind(length_group, 0) != 0) continue;
    const std::string name = dataset.substr(length_group.size());
    restored_[name] = {static_cast<std::uintmax_t>(checkpoint.numbers(dataset).at(0)),
                       checkpoint.has(end_group + name) ? checkpoint.text(end_group + name) : ""};
  }
}

}  // namespace yoke
