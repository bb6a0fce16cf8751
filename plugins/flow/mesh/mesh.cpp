#include "mesh/mesh.hpp"

#include <fmt/format.h>

#include "element/numbering.hpp"

namespace yoke::flow {

Corners Mesh::corners(int cell) const {
  Corners points{};
  for (int corner = 0; corner < 1 << dim; ++corner) points[corner] = nodes[cells[cell].nodes[corner]];
  return points;
}

FaceNodes Mesh::face_nodes(int cell, int face) const {
  FaceNodes result = {-1, -1, -1, -1};
  const int axis = face / 2;
  for (int corner = 0; corner < 1 << (dim - 1); ++corner) {
    result[corner] = cells[cell].nodes[line_start(2, axis, corner) + face % 2 * power(2, axis)];
  }
  return result;
}

Point Mesh::centre(const FaceNodes& face) const {
  const int count = 1 << (dim - 1);
  Point sum{};
  for (int corner = 0; corner < count; ++corner) sum = sum + nodes[face[corner]];
  return 1.0 / count * sum;
}

Point Mesh::outward(int cell, int face) const {
  Point reference{};
  reference[face / 2] = face % 2 == 0 ? -1 : 1;
  return reference[face / 2] * ElementMap(corners(cell), dim).jacobian(reference).areas[face / 2];
}

std::string Mesh::describe(int cell) const {
  return fmt::format("element {} at {}", cells[cell].tag,
                     format_point(ElementMap(corners(cell), dim).position({}), dim));
}

void Mesh::fail(std::int64_t line, const std::string& problem, const std::string& remedy) const {
  throw InputError(line > 0 ? Location{source.file, line} : source, problem, remedy);
}

}  // namespace yoke::flow
