#include "restart/periodic_images.hpp"

#include <algorithm>

namespace yoke::fr {

PeriodicImages::PeriodicImages(const Partition& whole, const std::vector<Motion>& motions)
    : box_(bounding_box(whole, whole.elements.at(0))) {
  for (const Motion& motion : motions) motion.turns() ? add_turns(motion) : add_period(motion.shift);
  for (const Element& element : whole.elements) {
    const BoundingBox box = bounding_box(whole, element);
    for (int axis = 0; axis < 3; ++axis) {
      box_.lowest[axis] = std::min(box_.lowest[axis], box.lowest[axis]);
      box_.highest[axis] = std::max(box_.highest[axis], box.highest[axis]);
    }
    for (Period& period : periods_) {
      const double middle = inner(period.dual, 0.5 * (box.lowest + box.highest));
      double reach = 0;
      for (int axis = 0; axis < 3; ++axis) reach += std::abs(period.dual[axis]) * (box.highest - box.lowest)[axis] / 2;
      period.lowest = std::min(period.lowest, middle - reach);
      period.highest = std::max(period.highest, middle + reach);
    }
  }
}

/// Half way round. The motion of the partner side gives the other half.
void PeriodicImages::add_turns(const Motion& motion) {
  const auto& rows = motion.turn.rows;
  const double angle = std::acos(std::clamp((rows[0][0] + rows[1][1] + rows[2][2] - 1) / 2, -1.0, 1.0));
  Motion repeated = motion;
  for (int count = 1; count * angle < M_PI + angle / 2; ++count) {
    turns_.push_back(repeated);
    repeated = repeated.then(motion);
  }
}

/// Unless it lies in the span of those so far, as that of the partner side does.
void PeriodicImages::add_period(const Point& shift) {
  Point across = shift;
  for (const Period& period : periods_) across = across - inner(period.dual, shift) * period.shift;
  if (length(across) < 1e-6 * length(shift)) return;
  const Point dual = 1 / inner(across, across) * across;
  for (Period& period : periods_) period.dual = period.dual - inner(period.dual, shift) * dual;
  periods_.push_back({shift, dual});
}

std::vector<PeriodicImages::Image> PeriodicImages::of(const Point& point) const {
  std::vector<Image> images(turns_.size());
  for (std::size_t k = 0; k < images.size(); ++k) images[k].turn = static_cast<int>(k);
  for (const Period& period : periods_) {
    std::vector<Image> shifted;
    for (const Image& image : images) {
      const double coordinate = inner(period.dual, moved(point, image));
      const double first = std::ceil(period.lowest - coordinate);
      for (int k = 0; k == 0 || coordinate + first + k <= period.highest; ++k)
        shifted.push_back({image.turn, image.shift + (first + k) * period.shift});
    }
    images = std::move(shifted);
  }
  std::sort(images.begin(), images.end(), [&](const Image& a, const Image& b) {
    return distance_to_box(moved(point, a)) < distance_to_box(moved(point, b));
  });
  return images;
}

}  // namespace yoke::fr
