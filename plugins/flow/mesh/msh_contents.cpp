#include "mesh/msh_contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace yoke::flow {
namespace {

int dimension_of_type(int type) {
  switch (type) {
    case 15: return 0;
    case 1: return 1;
    case 3: return 2;
    case 5: return 3;
    default: return -1;
  }
}

/// Format 2.2 repeats an element for each physical group that holds it.
void drop_repeats(std::vector<Cell>& cells) {
  std::vector<int> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return cells[a].nodes < cells[b].nodes; });
  std::vector<bool> repeated(cells.size());
  for (std::size_t i = 1; i < order.size(); ++i)
    repeated[order[i]] = cells[order[i]].nodes == cells[order[i - 1]].nodes;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!repeated[i]) cells[kept++] = cells[i];
  }
  cells.resize(kept);
}

void flatten(Mesh& mesh) {
  const double plane = mesh.nodes[mesh.cells[0].nodes[0]][2];
  for (int cell = 0; cell < static_cast<int>(mesh.cells.size()); ++cell) {
    const Corners corners = mesh.corners(cell);
    const double size = length(corners[3] - corners[0]);
    if (std::all_of(corners.begin(), corners.begin() + 4,
                    [&](const Point& p) { return std::abs(p[2] - plane) <= 1e-6 * size; })) {
      continue;
    }
    mesh.fail(mesh.cells[cell].line,
              fmt::format("the mesh has no hexes, and {} leaves the plane z = {}", mesh.describe(cell), plane),
              "Draw a 2D mesh in the x-y plane. For a 3D one, add a Physical Volume and mesh with gmsh -3.");
  }
  for (Point& node : mesh.nodes) node[2] = 0;
}

}  // namespace

void MshContents::add_name(int dim, int group, std::string name) {
  groups_[{dim, group}].name = std::move(name);
  groups_[{dim, group}].line = cursor_.line();
}

void MshContents::add_node(std::int64_t tag, const Point& position) {
  if (!std::isfinite(length(position))) cursor_.fail_damaged(fmt::format("node {} is at infinity", tag));
  if (!node_indices_.emplace(tag, static_cast<int>(nodes_.size())).second) {
    cursor_.fail_damaged(fmt::format("node {} is given twice", tag));
  }
  nodes_.push_back(position);
}

int MshContents::node_index(std::int64_t tag) const {
  const auto found = node_indices_.find(tag);
  if (found == node_indices_.end()) cursor_.fail_damaged(fmt::format("there is no node {}", tag));
  return found->second;
}

int MshContents::nodes_of_type(int type) const {
  if (dimension_of_type(type) >= 0) return 1 << dimension_of_type(type);
  const std::map<int, const char*> shapes = {{2, "triangles"}, {4, "tetrahedra"}, {6, "prisms"}, {7, "pyramids"}};
  if (shapes.count(type) > 0) {
    cursor_.fail(fmt::format("the mesh has {}, and flow takes only quads and hexes", shapes.at(type)),
                 "In Gmsh, recombine the mesh, or split it with Mesh.SubdivisionAlgorithm = 1 (quads) or 2 (hexes).");
  }
  cursor_.fail(
      fmt::format("the mesh has elements of Gmsh's type {}, and flow takes only 4-node quads and 8-node hexes", type),
      "In Gmsh, set Mesh.ElementOrder = 1.");
}

void MshContents::add_element(std::int64_t tag, int type, int entity, const std::vector<int>& groups,
                              const std::array<std::int64_t, 8>& nodes) {
  const int dim = dimension_of_type(type);
  Cell cell{{-1, -1, -1, -1}, tag, cursor_.line(), entity};
  // Gmsh goes round each square, where we count along its axes.
  constexpr std::array<int, 8> gmsh_corner = {0, 1, 3, 2, 4, 5, 7, 6};
  for (int corner = 0; corner < 1 << dim; ++corner) cell.nodes[corner] = node_index(nodes[gmsh_corner[corner]]);
  if (dim >= 2) cells_[dim].push_back(cell);
  if (static_cast<std::int64_t>(cells_[dim].size()) > max_elements) {
    cursor_.fail(fmt::format("the mesh has more than {} elements", max_elements), "Use fewer, at a higher order.");
  }
  if (dim != 1 && dim != 2) return;
  std::vector<int>& known = entity_nodes_[{dim, entity}];
  known.insert(known.end(), cell.nodes.begin(), cell.nodes.begin() + (1 << dim));
  for (const int group : groups) {
    FaceGroup& faces = groups_[{dim, group}];
    faces.faces.push_back({cell.nodes[0], cell.nodes[1], cell.nodes[2], cell.nodes[3]});
    if (faces.line == 0) faces.line = cell.line;
  }
}

void MshContents::add_periodic_link(int dim, int copy_entity, int original_entity, const std::vector<double>& affine) {
  PeriodicLink link{cursor_.line(), {}, {entity_nodes_[{dim, original_entity}], entity_nodes_[{dim, copy_entity}]}};
  if (affine.size() == 16) link.shift = {{affine[3], affine[7], affine[11]}};
  periodic_.emplace_back(dim, std::move(link));
}

void MshContents::add_periodic_copy(std::int64_t copy, std::int64_t original) {
  // Gmsh lists nodes here that it did not save, if no saved element uses them.
  if (node_indices_.count(copy) == 0 || node_indices_.count(original) == 0) return;
  PeriodicLink& link = periodic_.back().second;
  link.nodes[0].push_back(node_index(original));
  link.nodes[1].push_back(node_index(copy));
  if (!link.shift) link.shift = nodes_[node_index(copy)] - nodes_[node_index(original)];
}

Mesh MshContents::finish(const std::string& file) {
  Mesh mesh;
  mesh.source = {file};
  mesh.dim = cells_[3].empty() ? 2 : 3;
  mesh.nodes = std::move(nodes_);
  mesh.cells = std::move(cells_[mesh.dim]);
  if (mesh.cells.empty()) {
    cursor_.fail(
        "the file ends with no quads or hexes read",
        "If it is not truncated, put the domain in a Physical Surface or Volume: Gmsh saves only physical groups.");
  }
  drop_repeats(mesh.cells);
  if (mesh.dim == 2) flatten(mesh);
  for (auto& [key, group] : groups_) {
    if (key.first != mesh.dim - 1) continue;
    if (group.name.empty()) group.name = std::to_string(key.second);
    mesh.groups.push_back(std::move(group));
  }
  for (auto& [dim, link] : periodic_) {
    if (dim == mesh.dim - 1) mesh.periodic.push_back(std::move(link));
  }
  return mesh;
}

}  // namespace yoke::flow
