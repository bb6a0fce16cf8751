#include "checkpoint/store.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <yoke/error.hpp>

#include "checkpoint/file.hpp"
#include "io/open_file.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = "checkpoint-";

fs::path numbered(const fs::path& folder, long long number) {
  return folder / fmt::format("{}{:06}.h5", prefix, number);
}

/// Rising.
std::vector<long long> find_numbers(const fs::path& folder) {
  std::vector<long long> numbers;
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(folder, ignored)) {
    const std::string name = path.filename();
    const long long number = name.size() > prefix.size() ? std::strtoll(&name[prefix.size()], nullptr, 10) : 0;
    if (number > 0 && name == numbered({}, number)) numbers.push_back(number);
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

/// As rank 0 sees the folder; 0 if there is none.
long long newest_below(const fs::path& folder, double limit, const Communicator& ranks) {
  double newest = 0;
  for (const long long number : ranks.is_root() ? find_numbers(folder) : std::vector<long long>()) {
    if (static_cast<double>(number) < limit) newest = static_cast<double>(number);
  }
  return static_cast<long long>(ranks.max(newest));
}

constexpr double above_all = 1e15;

}  // namespace

std::vector<fs::path> list_checkpoints(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const long long number : find_numbers(folder)) paths.push_back(numbered(folder, number));
  return paths;
}

void remove_checkpoints(const fs::path& folder) {
  std::error_code ignored;
  fs::remove(draft_of(numbered(folder, newest_below(folder, above_all, {}) + 1)), ignored);
  for (const fs::path& path : list_checkpoints(folder)) fs::remove(path, ignored);
}

std::optional<CheckpointReader> newest_whole_checkpoint(const fs::path& folder, const Communicator& ranks,
                                                        const std::function<void(const std::string&)>& log) {
  long long number = newest_below(folder, above_all, ranks);
  if (number == 0) return std::nullopt;
  for (; number > 0; number = newest_below(folder, static_cast<double>(number), ranks)) {
    const fs::path path = numbered(folder, number);
    // Going back past a sound checkpoint would cut the histories, and in time remove it.
    ranks.together([&] {
      if (::access(path.c_str(), R_OK) == 0) return;
      throw InputError({path.string()}, std::string("cannot open this checkpoint: ") + std::strerror(errno),
                       "Check its permissions, and that every rank sees this folder.");
    });
    if (is_whole_checkpoint(path, ranks)) return CheckpointReader(path);
    log(path.string() + " is truncated, damaged or unreadable, and is passed over.");
  }
  throw InputError({folder.string()}, "no checkpoint in this folder is whole",
                   "Check that the file system is sound, copy one into it again, or start anew with another --output.");
}

CheckpointReader open_checkpoint(const Value& path, const Communicator& ranks,
                                 const std::function<void(const std::string&)>& warn) {
  const std::string name = path.path();
  ranks.together([&] {
    if (::access(name.c_str(), R_OK) == 0) return;
    path.fail(fmt::format("cannot open {}: {}", name, std::strerror(errno)),
              "Check the path: it is relative to the deck's folder.");
  });
  std::error_code ignored;
  if (fs::is_directory(name, ignored)) {
    if (auto newest = newest_whole_checkpoint(name, ranks, warn)) return std::move(*newest);
    path.fail(name + " holds no checkpoint", "A run writes one at its end if its deck has  checkpoint: {}");
  }
  if (!is_whole_checkpoint(name, ranks))
    path.fail(name + " is not a whole checkpoint", "Name a file such as checkpoint-000001.h5, or a run's folder.");
  return CheckpointReader(name);
}

fs::path add_checkpoint(const fs::path& folder, const CheckpointWriter& checkpoint, std::size_t keep,
                        const Communicator& ranks) {
  fs::path path = numbered(folder, newest_below(folder, above_all, ranks) + 1);
  write_checkpoint(path, checkpoint, ranks);
  const std::vector<fs::path> all = ranks.is_root() ? list_checkpoints(folder) : std::vector<fs::path>();
  std::error_code ignored;
  for (std::size_t k = 0; k + keep < all.size(); ++k) fs::remove(all[k], ignored);
  return path;
}

}  // namespace yoke
