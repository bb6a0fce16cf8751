#include <png.h>

#include <yoke/file.hpp>
#include <yoke/png.hpp>

namespace yoke {

void write_grey_png(const std::filesystem::path& path, int width, const std::vector<std::uint8_t>& pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = pixels.size() / width;
  image.format = PNG_FORMAT_GRAY;
  if (png_image_write_to_file(&image, path.c_str(), 0, pixels.data(), 0, nullptr) == 0) {
    throw write_error(path, image.message);
  }
}

}  // namespace yoke
