#include "run/histories.hpp"

namespace yoke {
namespace {

constexpr const char* group = "run/histories/";
constexpr const char* series_group = "run/series/";

std::string dataset_of(const std::filesystem::path& path) { return group + path.filename().string(); }

}  // namespace

CsvWriter& Histories::open(const std::filesystem::path& path, const std::vector<std::string>& columns, bool is_root) {
  if (!is_root) return open_[path];
  const auto restored = restored_bytes_.find(dataset_of(path));
  const bool goes_on = restored != restored_bytes_.end() && std::filesystem::exists(path);
  return open_.try_emplace(path, path, columns, goes_on ? static_cast<std::uintmax_t>(restored->second) : 0)
      .first->second;
}

std::vector<double>& Histories::series(const std::string& name) { return series_[series_group + name]; }

std::vector<std::filesystem::path> Histories::open_files() const {
  std::vector<std::filesystem::path> paths;
  paths.reserve(open_.size());
  for (const auto& [path, table] : open_) paths.push_back(path);
  return paths;
}

void Histories::save(CheckpointWriter& checkpoint) const {
  std::map<std::string, double> bytes = restored_bytes_;
  for (const auto& [path, table] : open_) bytes[dataset_of(path)] = static_cast<double>(table.bytes());
  for (const auto& [dataset, count] : bytes) checkpoint.put(dataset, {count});
  for (const auto& [dataset, times] : series_) checkpoint.put(dataset, times);
}

void Histories::restore(const CheckpointReader& checkpoint) {
  for (const std::string& name : checkpoint.names()) {
    if (name.rfind(group, 0) == 0) restored_bytes_[name] = checkpoint.numbers(name).at(0);
    if (name.rfind(series_group, 0) == 0) series_[name] = checkpoint.numbers(name);
  }
}

}  // namespace yoke
