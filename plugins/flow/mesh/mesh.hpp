#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>
#include <yoke/error.hpp>

#include "mesh/geometry.hpp"

namespace yoke::flow {

/// Faces and corners are counted in 32 bits.
inline constexpr std::int64_t max_elements = std::int64_t{1} << 28;

/// The nodes of a face's corners. An edge has -1 for the last two.
using FaceNodes = std::array<int, 4>;

struct Cell {
  std::array<int, 8> nodes{};  ///< In the order of element/numbering.hpp.
  std::int64_t tag = 0;        ///< Its number in the file.
  std::int64_t line = 0;
  int region = 0;  ///< The surface or volume of the geometry that it belongs to.
};

struct FaceGroup {
  std::string name;
  std::int64_t line = 0;
  std::vector<FaceNodes> faces;
};

/// One link of Gmsh's $Periodic. Gmsh may give all of the nodes, some (after subdivision) or none (if transfinite).
struct PeriodicLink {
  std::int64_t line = 0;
  std::optional<Point> shift;
  std::array<std::vector<int>, 2> nodes;  ///< Of the original, and of its copy.
};

/// A mesh as a file gives it, before its elements know their neighbours.
struct Mesh {
  Location source;
  int dim = 0;
  std::vector<Point> nodes;
  std::vector<Cell> cells;
  std::vector<FaceGroup> groups;
  std::vector<PeriodicLink> periodic;

  Corners corners(int cell) const;
  FaceNodes face_nodes(int cell, int face) const;
  Point centre(const FaceNodes& face) const;
  /// The outward direction at a face's centre.
  Point outward(int cell, int face) const;
  /// "element 12 at (0.5, 1.5)"
  std::string describe(int cell) const;

  [[noreturn]] void fail(std::int64_t line, const std::string& problem, const std::string& remedy) const;
};

}  // namespace yoke::flow
