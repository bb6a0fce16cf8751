#include "plane.hpp"

#include <cmath>

#include "copy_plan.hpp"

namespace yoke::grid {

Plane::Plane(const Value& picture, const Box& box) {
  const int across = picture.has("across") ? picture["across"].text()[0] - 'x' : 2;
  axes_ = {across == 0 ? 1 : 0, across == 2 ? 1 : 2, across};
  const double at = picture.has("at") ? picture["at"].number() : (box.lower[across] + box.upper[across]) / 2;
  if (at < box.lower[across] || at > box.upper[across])
    picture["at"].fail("this plane lies outside the box", "Give a place between its corners.");
  layer_ = std::min(box.cells[across] - 1, static_cast<int>((at - box.lower[across]) / box.spacing(across)));
  const auto side = [&](int k) { return box.upper[axes_[k]] - box.lower[axes_[k]]; };
  for (int k = 0; k < 2; ++k)
    pixels_[k] =
        std::max(16, static_cast<int>(std::lround(picture["size"].number() * side(k) / std::max(side(0), side(1)))));
}

std::vector<double> Plane::pixels_of(const GridBase& grid, const Storage& field) const {
  Block own = grid.own();
  own.first[axes_[2]] = std::max(own.first[axes_[2]], layer_);
  own.end[axes_[2]] = std::min(own.end[axes_[2]], layer_ + 1);
  CopyPlan copies;
  copies.add_interleaved(own, field, 0);
  copies.set_up();
  const DeviceArray<double> layer("grid::picture", own.count() * field.components);
  copies.run("grid::picture", field.data, field.is_single, layer.data(), false);
  const std::vector<double> values = to_host(execution_space(), layer);

  std::vector<double> pixels(static_cast<std::size_t>(pixels_[0]) * pixels_[1]);
  for (int pixel = 0; own.count() > 0 && pixel < pixels_[0] * pixels_[1]; ++pixel) {
    const std::array<int, 2> from_corner = {pixel % pixels_[0], pixels_[1] - 1 - pixel / pixels_[0]};
    std::array<int, 2> cell = {};
    for (int k = 0; k < 2; ++k)
      cell[k] = static_cast<int>((from_corner[k] + 0.5) / pixels_[k] * grid.cells(axes_[k])) - own.first[axes_[k]];
    if (cell[0] < 0 || cell[1] < 0 || cell[0] >= own.extent(axes_[0]) || cell[1] >= own.extent(axes_[1])) continue;
    const double* const value = &values[(std::int64_t{cell[1]} * own.extent(axes_[0]) + cell[0]) * field.components];
    pixels[pixel] = value[0];
    for (int c = 1; c < field.components; ++c) pixels[pixel] = std::hypot(pixels[pixel], value[c]);
  }
  grid.ranks().sum(pixels);
  return pixels;
}

}  // namespace yoke::grid
