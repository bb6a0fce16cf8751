#include <archive.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>
#include <yoke/error.hpp>
#include <yoke/format.hpp>

#include "io/input_file.hpp"

namespace yoke {

std::string read_file_up_to(const std::filesystem::path& path, std::size_t max_bytes) {
  const Location where{path.string()};
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw InputError(where, "this is a folder", "Name a file.");
  if (::access(path.c_str(), R_OK) != 0) {
    throw InputError(where, fmt::format("cannot open this file: {}", std::strerror(errno)),
                     "Check the path. In a deck, it is relative to the deck's folder.");
  }

  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  const auto damaged = [&] {
    const char* reason = archive_error_string(reader.get());
    return InputError(where, fmt::format("cannot read this file: {}", reason != nullptr ? reason : "it ends early"),
                      "It is truncated or damaged: copy or write it again.");
  };
  for (const auto support :
       {archive_read_support_filter_gzip, archive_read_support_filter_xz, archive_read_support_filter_bzip2,
        archive_read_support_filter_zstd, archive_read_support_format_raw, archive_read_support_format_empty}) {
    support(reader.get());
  }
  constexpr std::size_t block_bytes = std::size_t{1} << 20;
  if (archive_read_open_filename(reader.get(), path.c_str(), block_bytes) != ARCHIVE_OK) throw damaged();
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader.get(), &entry);
  if (status == ARCHIVE_EOF) return "";
  if (status != ARCHIVE_OK) throw damaged();

  std::string contents;
  std::string block(block_bytes, '\0');
  while (const auto count = archive_read_data(reader.get(), block.data(), block.size())) {
    if (count < 0) throw damaged();
    contents.append(block, 0, static_cast<std::size_t>(count));
    if (contents.size() > max_bytes) {
      throw InputError(where, "this file is larger than the limit of " + format_bytes(static_cast<double>(max_bytes)),
                       "Check that it is the file you meant.");
    }
  }
  return contents;
}

std::string read_file(const std::filesystem::path& path) {
  return read_file_up_to(path, std::numeric_limits<std::size_t>::max());
}

void write_file(const std::filesystem::path& path, const std::string& contents) {
  const std::string draft = path.string() + ".part";
  std::ofstream file(draft, std::ios::binary);
  file << contents;
  file.close();
  if (!file || std::rename(draft.c_str(), path.c_str()) != 0) {
    const std::string reason = std::strerror(errno);
    std::remove(draft.c_str());
    throw RunError(fmt::format("cannot write {}: {}", path.string(), reason),
                   "Free some space, or choose another folder with --output.");
  }
}

}  // namespace yoke
