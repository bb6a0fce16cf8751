#include <png.h>

#include "flow_decks.hpp"

namespace yoke::test {
namespace {

const std::string resting = R"(
solver: flow
flow:
  equations: euler
  initial: {rho: 1, u: x, p: 1}
  time: {dt: 1, end: 0}
  picture: {size: 420, of: {a: u}, ranges: {a: [0, 1]}}
)";

/// A picture of 420 pixels is as wide as its colour bar.
class Image {
 public:
  explicit Image(const std::filesystem::path& path) {
    image_.version = PNG_IMAGE_VERSION;
    EXPECT_NE(png_image_begin_read_from_file(&image_, path.c_str()), 0) << path;
    image_.format = PNG_FORMAT_RGB;
    bytes_.resize(PNG_IMAGE_SIZE(image_));
    png_image_finish_read(&image_, nullptr, bytes_.data(), 0, nullptr);
  }

  int rows() const { return static_cast<int>(image_.height) - 90; }
  bool is_blank(int column, int row) const { return distance(at(12 + column, 32 + row), at(0, 0)) == 0; }

  /// The value, from 0 to 1, that a reader would take from the colour bar.
  double value(int column, int row) const {
    const auto off = [&](int along) { return distance(at(12 + column, 32 + row), at(12 + along, rows() + 50)); };
    int nearest = 0;
    for (int along = 1; along < 420; ++along) nearest = off(along) < off(nearest) ? along : nearest;
    return nearest / 419.0;
  }

 private:
  const png_byte* at(int column, int row) const { return &bytes_.at(3 * (row * image_.width + column)); }
  static int distance(const png_byte* a, const png_byte* b) {
    return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]);
  }

  png_image image_{};
  std::vector<png_byte> bytes_;
};

TEST(Picture, ColoursReadBackAsTheExpressionOnEveryShape) {
  for (const int dim : {2, 3}) {
    const TemporaryFolder folder;
    Strings overrides = {"flow.mesh=" + distorted_box(dim, 4, "1", true), "flow.mesh.box.elements=mixed",
                         "flow.mesh.box.order=2", "flow.picture.of.a=u*y"};
    // Across y, the vertical is z.
    if (dim == 3)
      overrides.insert(overrides.end(),
                       {"flow.picture.across=y", "flow.picture.at=0.4", "flow.picture.of.a=u*z*y/0.4"});
    run_deck(folder, resting, overrides);
    const Image image(folder / "out/picture-a-000000.png");
    ASSERT_EQ(image.rows(), 420);
    for (int pixel = 0; pixel < 420 * 420; ++pixel) {
      const int column = pixel % 420;
      const int row = pixel / 420;
      ASSERT_FALSE(image.is_blank(column, row)) << dim << "D, at " << column << ", " << row;
      if (pixel % 397 != 0) continue;
      ASSERT_NEAR(image.value(column, row), (column + 0.5) / 420 * (1 - (row + 0.5) / 420), 0.01) << dim;
    }
  }
}

TEST(Picture, LeavesABodyBlank) {
  const TemporaryFolder folder;
  run_deck(folder, resting,
           {"flow.mesh={file: " + source_file("inputs/cylinder.msh.xz") + "}", "flow.initial.u=0",
            "flow.boundaries={wall: {type: slip-wall}, far: {type: slip-wall}}", "flow.picture.horizontal=[-1, 1]",
            "flow.picture.vertical=[-1, 1]"});
  const Image image(folder / "out/picture-a-000000.png");
  int blank = 0;
  for (int pixel = 0; pixel < 420 * 420; ++pixel) blank += image.is_blank(pixel % 420, pixel / 420) ? 1 : 0;
  EXPECT_NEAR(blank / (420.0 * 420), M_PI / 16, 0.001);
}

}  // namespace
}  // namespace yoke::test
