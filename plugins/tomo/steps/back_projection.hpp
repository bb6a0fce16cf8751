#pragma once

#include "steps/arrays.hpp"

namespace yoke::tomo {

/// The direct method: each pixel adds up what every filtered projection has at its place, by linear interpolation.
template <class Real>
class BackProjection {
 public:
  struct alignas(2 * sizeof(Real)) Heading {
    Real cosine;
    Real sine;
  };

  BackProjection(const Geometry& geometry, const Window& window) : geometry_(geometry), window_(window) {
    std::vector<Heading> headings;
    headings.reserve(geometry.views.size());
    for (const View& view : geometry.views)
      headings.push_back({static_cast<Real>(view.cosine), static_cast<Real>(view.sine)});
    headings_ = to_device(execution_space(), "tomo::headings", headings);
  }

  /// Adds projections `first` to `end - 1` to the window's pixels. The first of all starts them at 0.
  void add(const Quad<Real>* filtered, double centre, int first, int end, Quad<Real>* image) const {
    // So many projections stay in the cache while every pixel reads them.
    constexpr int at_once = on_gpu ? 512 : 32;
    for (int start = first; start < end; start += at_once)
      add_some(filtered, centre, start, std::min(end, start + at_once), image);
  }

  void add_some(const Quad<Real>* filtered, double centre, int first, int end, Quad<Real>* image) const {
    const Window window = window_;
    const int radius = geometry_.size / 2, width = geometry_.filtered_columns();
    const auto axis = static_cast<Real>(centre - geometry_.first_filtered_column(centre));
    const Heading* const headings = headings_.data();
    for_each_pixel(
        "tomo::back_project", window.width, window.height, KOKKOS_LAMBDA(int j, int i) {
          const std::int64_t x = window.left + j - radius, y = radius - window.top - i;
          Quad<Real>& pixel = image[std::int64_t{i} * window.width + j];
          Quad<Real> sum = first == 0 ? Quad<Real>{} : pixel;
          const Quad<Real>* line = filtered + std::int64_t{first} * width;
          const int last = x * x + y * y > std::int64_t{radius} * radius ? first : end;
          for (int k = first; k < last; ++k, line += width) {
            const Heading heading = headings[k];
            const Real at = axis + Real(x) * heading.cosine + Real(y) * heading.sine;
            const int left = static_cast<int>(at);
            const Quad<Real> before = line[left], after = line[left + 1];
            sum.add(Real(left + 1) - at, before);
            sum.add(at - Real(left), after);
          }
          pixel = sum;
        });
  }

 private:
  const Geometry& geometry_;
  Window window_;
  DeviceArray<Heading> headings_;
};

}  // namespace yoke::tomo
