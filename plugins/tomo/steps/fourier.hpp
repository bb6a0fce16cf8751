#pragma once

#include "steps/fft.hpp"
#include "steps/gather.hpp"

namespace yoke::tomo {

/// The Fourier method. A projection's transform is a spoke of the slice's, so the spokes are gathered on to a square
/// grid and transformed back. It forms the sum that back-projection does, up to the frequency that a pixel can hold.
template <class Real>
class FourierMethod {
 public:
  FourierMethod(const Geometry& geometry, const Sizes& sizes)
      : geometry_(geometry),
        polar_length_(sizes.polar_length),
        grid_length_(sizes.grid_length),
        lines_(allocate<Complex<Real>>("tomo::polar_lines", sizes.polar_lines)),
        samples_(allocate<Quad<Real>>("tomo::polar_samples", sizes.polar_lines / 2)),
        grid_(allocate<Complex<Real>>("tomo::grid", sizes.grid)),
        window_(table_on_device<Real>("tomo::window", window_table())),
        deapodisation_(table_on_device<Real>("tomo::deapodisation", deapodisation(geometry.size / 2, grid_length_))),
        line_fft_(1, polar_length_),
        grid_fft_(grid_length_, grid_length_) {
    const Spokes spokes = sort_spokes(geometry.views);
    std::vector<Spoke<Real>> sorted;
    sorted.reserve(spokes.sorted.size());
    for (const auto& [cosine, sine, projection, sense] : spokes.sorted)
      sorted.push_back({static_cast<Real>(cosine), static_cast<Real>(sine), projection, sense});
    spokes_ = to_device(execution_space(), "tomo::spokes", sorted);
    first_in_sector_ = to_device(execution_space(), "tomo::sectors", spokes.first_in_sector);
  }

  /// Fills the region's pixels.
  void reconstruct(const Quad<Real>* filtered, double centre, Quad<Real>* image) {
    const int projections = geometry_.projections();
    const Projections<Complex<Real>> lines{lines_.data(), projections, 2, polar_length_};
    const Projections<Complex<Real>> grid{grid_.data(), 2, grid_length_, grid_length_};
    close_lines({filtered, projections, 1, geometry_.filtered_columns()}, lines);
    line_fft_.run(lines.values, lines.lines(), Direction::Forward);
    centre_spokes(lines, centre - geometry_.first_filtered_column(centre));
    for_each_pixel("tomo::gather", grid_length_, grid_length_,
                   GatherOnGrid<Real>{{samples_.data(), projections, 1, polar_length_},
                                      spokes_.data(),
                                      first_in_sector_.data(),
                                      static_cast<int>(first_in_sector_.size()),
                                      window_.data(),
                                      grid});
    grid_fft_.run(grid.values, grid.count, Direction::Backward);
    crop(grid, image);
  }

  /// Joins each line's end to its start by a slope, since a step there would ring.
  void close_lines(const Projections<const Quad<Real>>& filtered, const Projections<Complex<Real>>& lines) const {
    for_each_entry(
        "tomo::close_lines", lines.columns, lines.count, KOKKOS_LAMBDA(int k, int projection) {
          const int last = filtered.columns - 1;
          const Real onwards = Real(clamped(k - last, 0, lines.columns)) / Real(lines.columns - last);
          Quad<Real> value{};
          value.add(1 - onwards, filtered.line(projection)[clamped(k, 0, last)]);
          value.add(onwards, filtered.line(projection)[0]);
          lines.line(2 * projection)[k] = value.pair(0);
          lines.line(2 * projection + 1)[k] = value.pair(1);
        });
  }

  /// Moves the origin to the axis, and damps each frequency as linear interpolation does.
  void centre_spokes(const Projections<Complex<Real>>& lines, double axis) const {
    const int length = polar_length_;
    const Spoke<Real>* const spokes = spokes_.data();
    const Projections<Quad<Real>> samples{samples_.data(), lines.count, 1, length};
    for_each_entry(
        "tomo::centre_spokes", length, lines.count, KOKKOS_LAMBDA(int k, int spoke) {
          const int m = spokes[spoke].sense * (k - length / 2);
          const double turns = m * axis / length;  // Single precision would lose the fraction.
          const Real phase = Real(2 * M_PI) * static_cast<Real>(turns - std::floor(turns));
          const Real half_step = Real(M_PI) * Real(m) / Real(length);
          const Real sinc = m == 0 ? 1 : std::sin(half_step) / half_step;
          const Complex<Real> factor = sinc * sinc / Real(length) * Complex<Real>(std::cos(phase), std::sin(phase));
          const int line = 2 * spokes[spoke].projection, at = wrapped(m, length);
          samples.line(spoke)[k] =
              Quad<Real>::from_pairs(factor * lines.line(line)[at], factor * lines.line(line + 1)[at]);
        });
  }

  void crop(const Projections<Complex<Real>>& grid, Quad<Real>* image) const {
    const Window region = geometry_.region;
    const int radius = geometry_.size / 2, length = grid_length_;
    const Real* const factors = deapodisation_.data();
    for_each_entry(
        "tomo::crop", region.width, region.height, KOKKOS_LAMBDA(int j, int i) {
          const int x = region.left + j - radius, y = radius - region.top - i;
          const bool inside = std::int64_t{x} * x + std::int64_t{y} * y <= std::int64_t{radius} * radius;
          const Real factor = factors[x < 0 ? -x : x] * factors[y < 0 ? -y : y];
          const int row = wrapped(y, length), column = wrapped(x, length);
          image[std::int64_t{i} * region.width + j] =
              inside ? Quad<Real>::from_pairs(factor * grid.line(row)[column], factor * grid.line(length + row)[column])
                     : Quad<Real>{};
        });
  }

 private:
  const Geometry& geometry_;
  int polar_length_;
  int grid_length_;
  DeviceArray<Complex<Real>> lines_;
  DeviceArray<Quad<Real>> samples_;
  DeviceArray<Complex<Real>> grid_;
  DeviceArray<Real> window_;
  DeviceArray<Real> deapodisation_;
  DeviceArray<Spoke<Real>> spokes_;
  DeviceArray<int> first_in_sector_;
  Fft<Real> line_fft_;
  Fft<Real> grid_fft_;
};

}  // namespace yoke::tomo
