#pragma once

#include <functional>
#include <yoke/mesh/box_tree.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

/// A straight face on a boundary. It is plain data, so that it can be sent as bytes.
struct Facet {
  /// In the order of the shape's lattice, and such that the normal points out of the domain.
  std::array<Point, 4> corners;
  std::int64_t key;  ///< An order that does not depend on the ranks.
  int boundary;
  Shape shape;

  int corner_count() const { return static_cast<int>(info(shape).corners.size()); }
  Point unit_normal() const;
  BoundingBox box() const { return BoundingBox::around(corners.data(), corner_count()); }

  struct Foot {
    double distance;
    std::array<double, 4> weights;  ///< Of the corners.
  };
  /// Its nearest point to another.
  Foot foot_of(const Point& point) const;
};

Facet facet_of(const Element& element, int face);
/// This rank's facets that pass a test.
std::vector<Facet> facets_of(const Partition& part, const std::function<bool(const Facet&)>& is_wanted);
std::vector<Facet> sorted_by_key(std::vector<Facet> facets);

}  // namespace yoke::mesh
