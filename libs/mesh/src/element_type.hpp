#pragma once

#include <string_view>
#include <yoke/mesh/geometry.hpp>

namespace yoke::mesh {

/// How a file format lists the nodes of one kind of element.
class ElementType {
 public:
  /// `digits` has three for each node of the complete element, in the format's order: its place in the lattice. An
  /// incomplete element has only the first `node_count` of them, among which are all on its edges.
  ElementType(Shape own_shape, int own_order, std::string_view digits, int own_node_count);

  /// Places the nodes of the lattice that an incomplete element lacks, by blending its edges. A face depends on its own
  /// edges alone, so neighbours still fit.
  void complete(const ElementMap& straight, std::vector<Point>& positions) const;

  Shape shape;
  int order;
  int node_count;
  /// For each node of the shape's lattice, and for each of its corners, its place in the file's list, or -1.
  std::vector<int> nodes;
  std::vector<int> corners;

 private:
  /// The part of one node's offset from the straight element that another gets.
  struct Share {
    int from;
    int to;
    double weight;
  };
  void blend_edge(int a, int b, const Matrix& hats);

  std::vector<Point> points_;
  std::vector<Share> shares_;
};

/// How many nodes lie on the corners and edges.
int nodes_on_edges(Shape shape, int order);

}  // namespace yoke::mesh
