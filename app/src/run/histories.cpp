#include "run/histories.hpp"

#include <fcntl.h>

#include "io/open_file.hpp"

namespace yoke {
namespace {

constexpr const char* group = "run/histories/";

std::string dataset_of(const std::filesystem::path& path) { return group + path.filename().string(); }

}  // namespace

CsvWriter& Histories::open(const std::filesystem::path& path, const std::vector<std::string>& columns, bool is_root) {
  if (!is_root) return open_[path];
  const auto restored = restored_bytes_.find(dataset_of(path));
  const bool goes_on = restored != restored_bytes_.end() && std::filesystem::exists(path);
  return open_.try_emplace(path, path, columns, goes_on ? static_cast<std::uintmax_t>(restored->second) : 0)
      .first->second;
}

void Histories::save(CheckpointWriter& checkpoint, const Communicator& ranks) const {
  // A history that this run leaves alone can still be taken up by a later one.
  std::map<std::string, double> bytes = restored_bytes_;
  ranks.together([&] {
    for (const auto& [path, table] : open_) {
      bytes[dataset_of(path)] = static_cast<double>(table.bytes());
      if (ranks.is_root() && std::filesystem::exists(path)) OpenFile(path, O_RDONLY).sync();
    }
  });
  for (const auto& [dataset, count] : bytes) checkpoint.put(dataset, {count});
}

void Histories::restore(const CheckpointReader& checkpoint) {
  for (const std::string& name : checkpoint.names()) {
    if (name.rfind(group, 0) == 0) restored_bytes_[name] = checkpoint.numbers(name).at(0);
  }
}

}  // namespace yoke
