#include <archive.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <limits>
#include <yoke/format.hpp>

#include "io/input_file.hpp"
#include "io/open_file.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

InputError unreadable(const fs::path& path, const char* reason) {
  return {{path.string()},
          fmt::format("cannot read this file: {}", reason != nullptr ? reason : "it ends early"),
          "It is truncated or damaged: copy or write it again."};
}

class Decompressor {
 public:
  explicit Decompressor(const fs::path& path) : path_(path), reader_(archive_read_new(), archive_read_free) {
    const Location where{path.string()};
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw InputError(where, "this is a folder", "Name a file.");
    if (::access(path.c_str(), R_OK) != 0) {
      throw InputError(where, fmt::format("cannot open this file: {}", std::strerror(errno)),
                       "Check the path. In a deck, it is relative to the deck's folder.");
    }
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_xz, archive_read_support_filter_bzip2,
          archive_read_support_filter_zstd, archive_read_support_format_raw, archive_read_support_format_empty}) {
      support(reader_.get());
    }
    if (archive_read_open_filename(reader_.get(), path.c_str(), block_bytes) != ARCHIVE_OK) fail();
  }

  bool is_compressed() const { return archive_filter_code(reader_.get(), 0) != ARCHIVE_FILTER_NONE; }

  std::string read_all(std::size_t max_bytes) const {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader_.get(), &entry);
    if (status == ARCHIVE_EOF) return "";
    if (status != ARCHIVE_OK) fail();

    std::string contents;
    std::string block(block_bytes, '\0');
    while (const auto count = archive_read_data(reader_.get(), block.data(), block.size())) {
      if (count < 0) fail();
      check_expansion(contents.size() + count);
      contents.append(block, 0, static_cast<std::size_t>(count));
      if (contents.size() > max_bytes) {
        throw InputError({path_.string()},
                         "this file is larger than the limit of " + format_bytes(static_cast<double>(max_bytes)),
                         "Check that it is the file you meant.");
      }
    }
    return contents;
  }

 private:
  static constexpr std::size_t block_bytes = std::size_t{1} << 20;

  /// Meshes and data sets shrink by tens of times. Zeros shrink by a thousand or more.
  void check_expansion(std::size_t unpacked) const {
    constexpr std::size_t always_allowed = std::size_t{64} << 20;
    constexpr std::size_t max_ratio = 200;
    const auto packed = static_cast<std::size_t>(archive_filter_bytes(reader_.get(), -1));
    if (unpacked <= std::max(always_allowed, max_ratio * packed)) return;
    throw InputError({path_.string()}, fmt::format("this file unpacks to more than {} times its size", max_ratio),
                     "If it is the file you meant, unpack it first.");
  }

  [[noreturn]] void fail() const { throw unreadable(path_, archive_error_string(reader_.get())); }

  fs::path path_;
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_;
};

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

}  // namespace

std::string read_file_up_to(const fs::path& path, std::size_t max_bytes) {
  return Decompressor(path).read_all(max_bytes);
}

std::string read_file(const fs::path& path) { return read_file_up_to(path, no_limit); }

InputFile::InputFile(fs::path path) : path_(std::move(path)) {
  const Decompressor decompressor(path_);
  if (decompressor.is_compressed() || !fs::is_regular_file(path_)) {
    contents_ = decompressor.read_all(no_limit);
    size_ = contents_.size();
    return;
  }
  std::FILE* file = std::fopen(path_.c_str(), "rb");
  if (file == nullptr) throw unreadable(path_, std::strerror(errno));
  plain_.reset(file, std::fclose);
  size_ = fs::file_size(path_);
}

void InputFile::append(std::size_t offset, std::size_t bytes, std::string& text) const {
  if (offset >= size_) return;
  bytes = std::min(bytes, size_ - offset);
  if (!plain_) {
    text.append(contents_, offset, bytes);
    return;
  }
  text.resize(text.size() + bytes);
  while (bytes > 0) {
    const auto count = ::pread(::fileno(plain_.get()), &text[text.size() - bytes], bytes, static_cast<off_t>(offset));
    if (count <= 0) throw unreadable(path_, count < 0 ? std::strerror(errno) : nullptr);
    offset += count;
    bytes -= count;
  }
}

void write_file(const fs::path& path, const std::string& contents) {
  std::error_code ignored;
  const auto fill = [&](OpenFile& file) {
    file.write_at(0, contents.data(), contents.size());
    file.sync();
    file.close();
  };
  if (const fs::file_status status = fs::symlink_status(path, ignored);
      fs::exists(status) && !fs::is_regular_file(status)) {
    OpenFile file(path, O_WRONLY | O_CREAT | O_TRUNC);
    return fill(file);
  }
  // A file that has the draft's name may be the user's.
  fs::path draft = draft_of(path);
  while (fs::exists(fs::symlink_status(draft, ignored))) draft = draft_of(draft);
  OpenFile file(draft, O_WRONLY | O_CREAT | O_EXCL, path);
  try {
    copy_permissions(path, draft);
    fill(file);
    if (std::rename(draft.c_str(), path.c_str()) != 0) throw write_error(path, std::strerror(errno));
  } catch (const Error&) {
    fs::remove(draft, ignored);
    throw;
  }
}

RunError write_error(const fs::path& path, const std::string& reason) {
  const auto is = [&](int code) { return reason == std::strerror(code); };
  return {fmt::format("cannot write {}: {}", path.string(), reason),
          is(ENOSPC) || is(EDQUOT) || is(EFBIG) ? "Free some space, or write to another folder."
          : is(EACCES) || is(EPERM) || is(EROFS)
              ? "Check the permissions, or write to another folder."
              : "Check the path, the disk and your quota, or write to another folder."};
}

}  // namespace yoke
