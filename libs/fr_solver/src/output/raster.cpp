#include "output/raster.hpp"

#include <algorithm>
#include <map>
#include <yoke/fr/sampling/locate.hpp>

namespace yoke::fr {
namespace {

constexpr double pixels_in_a_simplex = 2;
/// Neighbours that are cut differently leave cracks along a curved face, which simplices may reach into by this much.
constexpr float overreach = 0.05F;

/// A lattice of the unit square or cube, collapsed onto a reference element.
std::vector<Point> collapsed_lattice(Shape shape, int n) {
  std::vector<Point> points = lattice_points(info(shape).dim == 3 ? Shape::Hex : Shape::Quad, n);
  for (Point& point : points) {
    const auto shrink = [&](int axis, int by) { point[axis] = (point[axis] + 1) * (1 - point[by]) / 2 - 1; };
    if (shape == Shape::Triangle || shape == Shape::Prism || shape == Shape::Tetrahedron) shrink(0, 1);
    for (const int axis : {0, 1}) {
      if (shape == Shape::Tetrahedron) shrink(axis, 2);
      if (shape == Shape::Pyramid) point[axis] *= (1 - point[2]) / 2;
    }
  }
  return points;
}

class Rasteriser {
 public:
  Rasteriser(const Window& window, int dim, const SamplePoints& samples)
      : window_(window),
        dim_(dim),
        samples_(samples),
        best_(std::size_t{1} * window.width * window.height, {-1, {}, {}}) {}

  /// Pixels' centres are at whole numbers, and the plane is at 0.
  Point in_pixels(const Point& point) const {
    const Point own = Point{{point[window_.axes[0]], point[window_.axes[1]], point[window_.axes[2]]}} - window_.lower;
    const Point size = window_.upper - window_.lower;
    return {{own[0] / size[0] * window_.width - 0.5, own[1] / size[1] * window_.height - 0.5,
             own[2] / size[0] * window_.width}};
  }

  /// Each cube of the lattice is cut into a simplex for each order of the axes (Kuhn, 1960).
  void add_lattice(int first_sample, int n) {
    const int strides[] = {1, n + 1, (n + 1) * (n + 1)};
    for (const auto& [i, j, k] : lattice(dim_ == 3 ? Shape::Hex : Shape::Quad, n - 1)) {
      std::array axes = {0, 1, 2};
      do {
        std::array<int, 4> corners{};
        corners.fill(first_sample + i + j * strides[1] + k * strides[2]);
        for (int step = 0; step < dim_; ++step) corners[step + 1] = corners[step] + strides[axes[step]];
        add_simplex(corners);
      } while (std::next_permutation(axes.begin(), axes.begin() + dim_));
    }
  }

  std::vector<Raster::Pixel> take_pixels() {
    best_.erase(std::remove_if(best_.begin(), best_.end(), [](const Raster::Pixel& pixel) { return pixel.index < 0; }),
                best_.end());
    best_.shrink_to_fit();
    return std::move(best_);
  }

 private:
  void add_simplex(const std::array<int, 4>& corners) {
    std::array<Point, 4> at{};
    for (int k = 0; k < 4; ++k) at[k] = in_pixels(samples_.positions[corners[k]]);
    const auto range = [&](int axis, int count) {
      const auto [low, high] = std::minmax({at[0][axis], at[1][axis], at[2][axis], at[3][axis]});
      const double room = overreach * (high - low);
      return std::pair(static_cast<int>(std::clamp<double>(std::ceil(low - room), 0, count)),
                       static_cast<int>(std::clamp<double>(std::floor(high + room), -1, count - 1)));
    };
    if (range(2, 1) != std::pair(0, 0)) return;
    const Point edges[] = {at[1] - at[0], at[2] - at[0], dim_ == 3 ? at[3] - at[0] : Point{{0, 0, 1}}};
    const double volume = inner(edges[0], cross(edges[1], edges[2]));
    if (std::abs(volume) <= 1e-9 * length(edges[0]) * length(edges[1]) * length(edges[2])) return;
    const auto columns = range(0, window_.width);
    const auto rows = range(1, window_.height);
    for (int row = rows.first; row <= rows.second; ++row) {
      for (int column = columns.first; column <= columns.second; ++column) {
        Raster::Pixel pixel{(window_.height - 1 - row) * window_.width + column, corners, {1, 0, 0, 0}};
        for (int k = 0; k < dim_; ++k) {
          const Point normal = cross(edges[(k + 1) % 3], edges[(k + 2) % 3]);
          pixel.weights[k + 1] =
              static_cast<float>(inner(Point{{1.0 * column, 1.0 * row, 0}} - at[0], normal) / volume);
          pixel.weights[0] -= pixel.weights[k + 1];
        }
        Raster::Pixel& best = best_[pixel.index];
        if (depth(pixel) > (best.index < 0 ? -overreach : depth(best))) best = pixel;
      }
    }
  }

  /// Negative outside its simplex.
  float depth(const Raster::Pixel& pixel) const {
    return *std::min_element(pixel.weights.begin(), pixel.weights.begin() + dim_ + 1);
  }

  const Window& window_;
  int dim_;
  const SamplePoints& samples_;
  std::vector<Raster::Pixel> best_;
};

}  // namespace

Raster::Raster(const Discretisation& scheme, const Window& window) : samples(scheme) {
  const int dim = scheme.settings.dim;
  const int max_cuts = dim == 3 ? 2 * scheme.settings.order : 6 * scheme.settings.order;
  Rasteriser rasteriser(window, dim, samples);
  std::map<std::pair<int, int>, SamplePoints::Pattern> patterns;
  for (int element = 0; element < static_cast<int>(scheme.part.elements.size()); ++element) {
    const BoundingBox box = bounding_box(scheme.part, scheme.part.elements[element]);
    const Point low = rasteriser.in_pixels(box.lowest);
    const Point high = rasteriser.in_pixels(box.highest);
    if (high[0] < 0 || high[1] < 0 || high[2] < 0 || low[0] > window.width || low[1] > window.height || low[2] > 0)
      continue;
    const double wanted = std::ceil(std::max(high[0] - low[0], high[1] - low[1]) / pixels_in_a_simplex);
    const std::pair key(scheme.block_of(element), static_cast<int>(std::clamp<double>(wanted, 1, max_cuts)));
    if (patterns.count(key) == 0)
      patterns.emplace(key,
                       samples.add_pattern(key.first, collapsed_lattice(scheme.blocks[key.first].shape, key.second)));
    rasteriser.add_lattice(static_cast<int>(samples.visit(element, patterns.at(key))), key.second);
  }
  pixels = rasteriser.take_pixels();
}

}  // namespace yoke::fr
