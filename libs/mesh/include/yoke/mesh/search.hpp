#pragma once

#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

struct BoundingBox {
  Point lowest;
  Point highest;

  bool holds(const Point& point) const;
  double distance_to(const Point& point) const;
};

/// That of its corners, with a safe margin if it has node offsets.
BoundingBox bounding_box(const Partition& part, const Element& element);

struct PlaceInMesh {
  int element;
  Point reference;
};

/// Finds the elements at many points, by a tree of bounding boxes. The partition must outlive it, and have an element.
class ElementSearch {
 public:
  explicit ElementSearch(const Partition& part);

  /// A point on a face gets either of its elements.
  std::optional<PlaceInMesh> find(const Point& point) const;
  /// For a point outside: a place on the surface of the nearest element.
  PlaceInMesh nearest(const Point& point) const;

 private:
  /// A subtree takes a run of nodes, its root first and its second half from `second` on. A leaf has an element.
  struct Node {
    BoundingBox box;
    int element;
    int second;
  };
  using Iterator = std::vector<Node>::iterator;
  void grow(Iterator first_leaf, Iterator last_leaf);
  /// Visits the elements whose boxes are within `reach` of the point, which the visits may shorten.
  template <class Visit>
  void visit_near(int node, const Point& point, const double& reach, const Visit& visit) const;

  const Partition& part_;
  std::vector<Node> nodes_;
};

}  // namespace yoke::mesh
