#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include <yoke/mesh/topology.hpp>

#include "face_join.hpp"

namespace yoke::mesh {
namespace {

struct KeyedFace {
  FaceNodes key;
  int cell;
  int face;

  bool operator<(const KeyedFace& other) const { return std::tie(key, cell) < std::tie(other.key, other.cell); }
};

FaceNodes sorted(FaceNodes nodes) {
  std::sort(nodes.begin(), nodes.end());
  return nodes;
}

std::vector<KeyedFace> sorted_faces(const Mesh& mesh) {
  std::vector<KeyedFace> faces;
  faces.reserve(mesh.cells.size() * 2 * mesh.dim);
  for (int cell = 0; cell < static_cast<int>(mesh.cells.size()); ++cell) {
    for (int face = 0; face < mesh.face_count(cell); ++face)
      faces.push_back({sorted(mesh.face_nodes(cell, face)), cell, face});
  }
  std::sort(faces.begin(), faces.end());
  return faces;
}

/// The orientation that takes each corner of `from` to the corner of `to` with the same node, or -1.
int find_orientation(const FaceNodes& from, const FaceNodes& to, Shape face) {
  static const auto tables = [] {
    std::map<Shape, std::vector<std::vector<int>>> all;
    for (const Shape shape : {Shape::Line, Shape::Triangle, Shape::Quad}) {
      for (int orientation = 0; orientation < orientations(shape); ++orientation)
        all[shape].push_back(corners_across(shape, orientation));
    }
    return all;
  }();
  int orientation = 0;
  for (const std::vector<int>& across : tables.at(face)) {
    if (std::equal(across.begin(), across.end(), from.begin(),
                   [&](int corner, int node) { return to[corner] == node; }))
      return orientation;
    ++orientation;
  }
  return -1;
}

/// By PyFR's rule, the left side has the lower of these. They rest on the file alone, and not on ranks.
auto precedence(const CellFace& own) {
  return std::tuple(own.shape, info(own.shape).faces[own.face].pyfr_number, !own.is_curved, own.cell);
}

}  // namespace

CellFace face_of(const Mesh& mesh, int cell, int face) {
  const Cell& own = mesh.cells[cell];
  return {mesh.first_cell + cell, own.shape, static_cast<std::uint8_t>(face), own.first_offset >= 0};
}

std::optional<std::array<Neighbour, 2>> join_faces(const CellFace& a, const CellFace& b, const FaceNodes& matching,
                                                   const FaceNodes& nodes_of_b) {
  const Shape face = info(b.shape).faces[b.face].shape;
  const int forward = find_orientation(matching, nodes_of_b, face);
  if (forward < 0) return std::nullopt;
  const int backward = find_orientation(nodes_of_b, matching, face);
  const bool a_is_left = precedence(a) < precedence(b);
  return {{{{b.cell, -1, -1, b.face, static_cast<std::uint8_t>(forward), false, !a_is_left},
            {a.cell, -1, -1, a.face, static_cast<std::uint8_t>(backward), false, a_is_left}}}};
}

Topology::Topology(const Mesh& mesh, const std::vector<FaceSet>& inner)
    : mesh_(mesh), neighbours_(mesh.cells.size()), stray_faces_(mesh.groups.size()) {
  const std::vector<KeyedFace> faces = sorted_faces(mesh);
  std::vector<FaceNodes> open_keys;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const KeyedFace& first = faces[i];
    const auto repeats = [&](std::size_t other) { return other < faces.size() && faces[other].key == first.key; };
    if (repeats(i + 2)) {
      mesh.fail(mesh.cells[faces[i + 2].cell].line,
                fmt::format("elements {}, {} and {} share one face at {}", mesh.cells[first.cell].tag,
                            mesh.cells[faces[i + 1].cell].tag, mesh.cells[faces[i + 2].cell].tag,
                            format_point(mesh.centre(mesh.face_nodes(first.cell, first.face)), mesh.dim)),
                "Remove the surfaces or volumes that overlap.");
    }
    if (repeats(i + 1)) {
      ++i;
      join(first.cell, first.face, faces[i].cell, faces[i].face, mesh.face_nodes(first.cell, first.face));
    } else if (inner.empty() || !inner[first.cell][first.face]) {
      open_faces_.push_back({first.cell, first.face, {}});
      open_keys.push_back(first.key);
    }
  }
  for (int group = 0; group < static_cast<int>(mesh.groups.size()); ++group) {
    for (const FaceNodes& face : mesh.groups[group].faces) {
      const auto found = std::lower_bound(open_keys.begin(), open_keys.end(), sorted(face));
      if (found == open_keys.end() || *found != sorted(face)) {
        const auto shared = std::lower_bound(faces.begin(), faces.end(), KeyedFace{sorted(face), 0, 0});
        if (shared != faces.end() && shared->key == sorted(face)) {
          inner_faces_.push_back({shared->cell, shared->face, group});
        } else {
          ++stray_faces_[group];
        }
        continue;
      }
      std::vector<int>& groups = open_faces_[found - open_keys.begin()].groups;
      if (groups.empty() || groups.back() != group) groups.push_back(group);
    }
  }
}

void Topology::cut(const InnerFace& inner, int boundary) {
  Neighbour& near = across(inner);
  for (Neighbour* side : {&neighbours_[near.cell][near.face], &near}) {
    side->behind = std::exchange(side->cell, -1);
    side->boundary = boundary;
    side->orientation = 0;
    side->is_left = false;
  }
}

void Topology::join(int cell_a, int face_a, int cell_b, int face_b, const FaceNodes& matching, const Rotation& turn) {
  auto sides = join_faces(face_of(mesh_, cell_a, face_a), face_of(mesh_, cell_b, face_b), matching,
                          mesh_.face_nodes(cell_b, face_b));
  if (!sides || inner(turn(mesh_.outward(cell_a, face_a)), mesh_.outward(cell_b, face_b)) >= 0) {
    mesh_.fail(mesh_.cells[cell_b].line,
               fmt::format("{} is inverted or twisted against its neighbour, {}", mesh_.describe(cell_b),
                           mesh_.describe(cell_a)),
               "The two overlap: check the order and positions of their nodes.");
  }
  for (Neighbour& side : *sides) side.is_periodic = sorted(matching) != sorted(mesh_.face_nodes(cell_a, face_a));
  neighbours_[cell_a][face_a] = (*sides)[0];
  neighbours_[cell_b][face_b] = (*sides)[1];
}

}  // namespace yoke::mesh
