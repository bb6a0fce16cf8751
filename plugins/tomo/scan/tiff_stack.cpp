#include "scan/tiff_stack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <yoke/error.hpp>
#include <yoke/on_threads.hpp>

#include "support/tiff.hpp"

namespace yoke::tomo {
namespace {

using Convert = void (*)(const char* bytes, std::size_t count, float* values);

template <class Sample>
void convert_samples(const char* bytes, std::size_t count, float* values) {
  for (std::size_t k = 0; k < count; ++k) {
    Sample sample;
    std::memcpy(&sample, bytes + k * sizeof sample, sizeof sample);
    values[k] = static_cast<float>(sample);
  }
}

/// Null for samples of another kind.
Convert converter(int format, int bits) {
  if (format == SAMPLEFORMAT_IEEEFP)
    return bits == 32 ? convert_samples<float> : bits == 64 ? convert_samples<double> : nullptr;
  if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_INT) return nullptr;
  const bool is_signed = format == SAMPLEFORMAT_INT;
  if (bits == 8) return is_signed ? convert_samples<std::int8_t> : convert_samples<std::uint8_t>;
  if (bits == 16) return is_signed ? convert_samples<std::int16_t> : convert_samples<std::uint16_t>;
  if (bits == 32) return is_signed ? convert_samples<std::int32_t> : convert_samples<std::uint32_t>;
  return nullptr;
}

/// One open file, at one of its pages. A strip counts as a tile as wide as the page.
class TiffPage {
 public:
  explicit TiffPage(const std::filesystem::path& path, std::uint64_t directory = 0)
      : path_(path.string()), tiff_(open_tiff(path, "rm")) {
    if (!tiff_ || (directory != 0 && TIFFSetSubDirectory(tiff_.get(), directory) == 0)) fail_as_damaged();
    const bool tiled = TIFFIsTiled(tiff_.get()) != 0;
    width = tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    height = tag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    tile_width_ = tiled ? tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    tile_height_ =
        tiled ? tag<std::uint32_t>(TIFFTAG_TILELENGTH) : std::min(height, tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP));
    constexpr std::uint64_t most_pixels_in_tile = 1 << 28;
    if (width == 0 || height == 0 || width > most_of_any_extent || height > most_of_any_extent ||
        std::uint64_t{tile_width_} * tile_height_ > most_pixels_in_tile) {
      fail(fmt::format("a page is {} x {}, in blocks of {} x {}", height, width, tile_height_, tile_width_),
           fmt::format("A side may be 1 to {}, and a block may have {} pixels.", most_of_any_extent,
                       most_pixels_in_tile));
    }
    const int bits = tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int channels = tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    sample_bytes_ = bits / 8;
    convert_ = converter(tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT), bits);
    if (channels != 1 || convert_ == nullptr) {
      fail(fmt::format("its pixels have {} channel(s) of {} bits", channels, bits),
           "Save it in grey, as integers of 8, 16 or 32 bits or floats of 32 or 64.");
    }
    const std::uint32_t last = (tiled ? TIFFNumberOfTiles(tiff_.get()) : TIFFNumberOfStrips(tiff_.get())) - 1;
    if (TIFFGetStrileOffset(tiff_.get(), last) + TIFFGetStrileByteCount(tiff_.get(), last) > file_size(path))
      fail("the file ends within its pixels", "It was cut short: copy it again.");
  }

  int lines_packed_together() const {
    return tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_NONE ? 1 : static_cast<int>(tile_height_);
  }

  /// Where each page of the file starts, leaving out previews. It moves on from this page.
  std::vector<std::uint64_t> directories() {
    const char* description = nullptr;
    TIFFGetField(tiff_.get(), TIFFTAG_IMAGEDESCRIPTION, &description);
    const char* count = description != nullptr ? std::strstr(description, "\nimages=") : nullptr;
    const std::size_t promised = count != nullptr ? std::strtoul(count + std::strlen("\nimages="), nullptr, 10) : 0;
    std::vector<std::uint64_t> starts = {TIFFCurrentDirOffset(tiff_.get())};
    while (TIFFLastDirectory(tiff_.get()) == 0) {
      if (TIFFReadDirectory(tiff_.get()) == 0) fail_as_damaged();
      if ((tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) == 0)
        starts.push_back(TIFFCurrentDirOffset(tiff_.get()));
    }
    if (promised > starts.size()) {
      fail(fmt::format("ImageJ's header says {} images, and the file lists {}", promised, starts.size()),
           "ImageJ saves a stack of over 4 GiB in a form of its own. Save it as an image sequence.");
    }
    return starts;
  }

  void read(const std::vector<int>& lines, float* values) const {
    const std::size_t line_bytes = std::size_t{tile_width_} * sample_bytes_;
    std::vector<char> tile(line_bytes * tile_height_);
    for (std::uint32_t left = 0; left < width; left += tile_width_) {
      for (std::size_t k = 0; k < lines.size(); ++k) {
        if (k == 0 || lines[k] / tile_height_ != lines[k - 1] / tile_height_) unpack(left, lines[k], tile);
        convert_(&tile[lines[k] % tile_height_ * line_bytes], std::min(tile_width_, width - left),
                 values + k * width + left);
      }
    }
  }

  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const {
    throw InputError({path_}, problem, remedy);
  }

  std::uint32_t width = 0;
  std::uint32_t height = 0;

 private:
  template <class T>
  T tag(std::uint32_t number) const {
    T value{};
    TIFFGetFieldDefaulted(tiff_.get(), number, &value);
    return value;
  }

  void unpack(std::uint32_t column, std::uint32_t line, std::vector<char>& tile) const {
    const auto room = static_cast<tmsize_t>(tile.size());
    const tmsize_t bytes =
        TIFFIsTiled(tiff_.get()) != 0
            ? TIFFReadEncodedTile(tiff_.get(), TIFFComputeTile(tiff_.get(), column, line, 0, 0), tile.data(), room)
            : TIFFReadEncodedStrip(tiff_.get(), line / tile_height_, tile.data(), room);
    if (bytes < 0) fail_as_damaged();
  }

  [[noreturn]] void fail_as_damaged() const {
    fail("cannot read this as a TIFF file: " + tiff_error(), "Check that it is whole and readable.");
  }

  std::string path_;
  TiffHandle tiff_;
  std::uint32_t tile_width_ = 0;
  std::uint32_t tile_height_ = 0;
  int sample_bytes_ = 0;
  Convert convert_ = nullptr;
};

class TiffStack final : public Stack {
 public:
  TiffStack(const std::filesystem::path& shown_as, const std::vector<std::filesystem::path>& files) : files_(files) {
    const TiffPage first(files[0]);
    file = shown_as.string();
    name = shown_as.filename().string();
    lines = static_cast<int>(first.height);
    columns = static_cast<int>(first.width);
    lines_packed_together = first.lines_packed_together();
    std::vector<std::vector<std::uint64_t>> directories(files.size());
    on_threads(static_cast<std::int64_t>(files.size()),
               [&](std::int64_t k) { directories[k] = open(k, 0).directories(); });
    for (std::size_t k = 0; k < files.size(); ++k) {
      for (const std::uint64_t directory : directories[k]) places_.emplace_back(k, directory);
    }
    if (places_.size() > most_of_any_extent)
      first.fail(fmt::format("there are {} pages, and the limit is {}", places_.size(), most_of_any_extent),
                 "Split the scan.");
    pages = static_cast<int>(places_.size());
  }

  void read(const std::vector<int>& wanted_pages, const std::vector<int>& wanted_lines, float* values) const override {
    on_threads(static_cast<std::int64_t>(wanted_pages.size()), [&](std::int64_t k) {
      const auto& [holder, directory] = places_[wanted_pages[k]];
      open(holder, directory).read(wanted_lines, values + k * wanted_lines.size() * columns);
    });
  }

 private:
  TiffPage open(std::size_t holder, std::uint64_t directory) const {
    TiffPage page(files_[holder], directory);
    if (static_cast<int>(page.height) != lines || static_cast<int>(page.width) != columns) {
      page.fail(fmt::format("a page is {} x {}, and the first of {} is {} x {}", page.height, page.width,
                            files_[0].filename().string(), lines, columns),
                "Crop and bin them alike, or move the file that does not belong.");
    }
    return page;
  }

  std::vector<std::filesystem::path> files_;
  std::vector<std::pair<std::size_t, std::uint64_t>> places_;  ///< Each page's file, and its start in that.
};

}  // namespace

std::shared_ptr<const Stack> open_tiff_stack(const std::filesystem::path& shown_as,
                                             const std::vector<std::filesystem::path>& files) {
  return std::make_shared<TiffStack>(shown_as, files);
}

}  // namespace yoke::tomo
