#include <fmt/format.h>

#include <algorithm>
#include <yoke/mesh/mesh.hpp>

namespace yoke::mesh {

std::string describe_element(std::int64_t tag, const ElementMap& map, int dim) {
  return fmt::format("element {} at {}", tag, format_point(map.centre(), dim));
}

Corners Mesh::corners(int cell) const {
  Corners points{};
  for (std::size_t corner = 0; corner < info(cells[cell].shape).corners.size(); ++corner)
    points[corner] = nodes[cells[cell].nodes[corner]];
  return points;
}

ElementMap Mesh::map(int cell) const {
  return {cells[cell].shape, corners(cell), geometric_order,
          cells[cell].first_offset < 0 ? nullptr : &node_offsets[cells[cell].first_offset]};
}

void Mesh::bend(int cell, const std::vector<Point>& lattice, std::vector<Point> positions) {
  const ElementMap straight = map(cell);
  const double negligible = straight.negligible_length();
  for (std::size_t node = 0; node < positions.size(); ++node) {
    const Point offset = positions[node] - straight.position(lattice[node]);
    // A mesher's round-off must not curve a face that its other element takes as straight.
    positions[node] = length(offset) > negligible ? offset : Point{};
  }
  if (std::all_of(positions.begin(), positions.end(), [](const Point& offset) { return offset == Point{}; })) return;
  cells[cell].first_offset = static_cast<std::int64_t>(node_offsets.size());
  node_offsets.insert(node_offsets.end(), positions.begin(), positions.end());
}

void Mesh::mirror(int cell) {
  const auto swap_x_and_y = [&](int order, auto* values) {
    const std::vector<LatticeIndex> indices = lattice(cells[cell].shape, order);
    for (auto own = indices.begin(); own != indices.end(); ++own) {
      const auto image = std::find(own, indices.end(), LatticeIndex{(*own)[1], (*own)[0], (*own)[2]});
      if (image != indices.end()) std::swap(values[own - indices.begin()], values[image - indices.begin()]);
    }
  };
  swap_x_and_y(1, cells[cell].nodes.data());
  if (cells[cell].first_offset >= 0) swap_x_and_y(geometric_order, &node_offsets[cells[cell].first_offset]);
}

void Mesh::renumber_nodes(const std::function<int(int)>& new_node) {
  const auto renumber = [&](auto& list, std::size_t count) {
    std::transform(list.begin(), list.begin() + count, list.begin(), new_node);
  };
  for (Cell& cell : cells) renumber(cell.nodes, info(cell.shape).corners.size());
  for (FaceGroup& group : groups) {
    for (FaceNodes& face : group.faces) renumber(face, corner_count(face));
  }
  for (PeriodicLink& link : periodic) {
    for (std::vector<int>& side : link.nodes) renumber(side, side.size());
  }
}

FaceNodes Mesh::face_nodes(int cell, int face) const {
  FaceNodes result = {-1, -1, -1, -1};
  const std::vector<int>& own = info(cells[cell].shape).faces[face].corners;
  std::transform(own.begin(), own.end(), result.begin(), [&](int corner) { return cells[cell].nodes[corner]; });
  return result;
}

Point Mesh::centre(const FaceNodes& face) const {
  Point sum{};
  for (int corner = 0; corner < corner_count(face); ++corner) sum = sum + nodes[face[corner]];
  return 1.0 / corner_count(face) * sum;
}

Point Mesh::outward(int cell, int face) const {
  const ShapeInfo& shape = info(cells[cell].shape);
  const Point middle = shape.on_face(face, info(shape.faces[face].shape).centre());
  return ElementMap(cells[cell].shape, corners(cell)).jacobian(middle).area(shape.faces[face].normal);
}

void Mesh::fail(std::int64_t line, const std::string& problem, const std::string& remedy) const {
  throw InputError(line > 0 ? Location{source.file, line} : source, problem, remedy);
}

}  // namespace yoke::mesh
