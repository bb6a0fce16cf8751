#include <png.h>

#include <yoke/file.hpp>
#include <yoke/png.hpp>

namespace yoke {
namespace {

void write_png(const std::filesystem::path& path, int width, png_uint_32 format,
               const std::vector<std::uint8_t>& pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = pixels.size() / width / PNG_IMAGE_PIXEL_SIZE(format);
  image.format = format;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    throw write_error(path, image.message);
  }
  write_file(path, bytes.substr(0, size));
}

}  // namespace

void write_grey_png(const std::filesystem::path& path, int width, const std::vector<std::uint8_t>& pixels) {
  write_png(path, width, PNG_FORMAT_GRAY, pixels);
}

void write_colour_png(const std::filesystem::path& path, int width, const std::vector<std::uint8_t>& pixels) {
  write_png(path, width, PNG_FORMAT_RGB, pixels);
}

}  // namespace yoke
