#pragma once

#include <map>
#include <unordered_map>
#include <yoke/mesh/mesh.hpp>

#include "msh_cursor.hpp"

namespace yoke::mesh {

/// Collects what the sections of a Gmsh file say, whatever its format, and makes the mesh of it.
class MshContents {
 public:
  explicit MshContents(const MshCursor& cursor) : cursor_(cursor) {}

  void add_name(int dim, int group, std::string name);
  void add_node(std::int64_t tag, const Point& position);
  /// The number of nodes of a Gmsh element type. Refuses a type that flow cannot use.
  int nodes_of_type(int type) const;
  /// The nodes are tags, in Gmsh's order.
  void add_element(std::int64_t tag, int type, int entity, const std::vector<int>& groups,
                   const std::vector<std::int64_t>& nodes);
  /// `affine` is the link's 4 x 4 matrix, row by row, if the file has one.
  void add_periodic_link(int dim, int copy_entity, int original_entity, const std::vector<double>& affine);
  void add_periodic_copy(std::int64_t copy, std::int64_t original);

  Mesh finish(const std::string& file);

 private:
  int node_index(std::int64_t tag) const;
  void bend_cells(Mesh& mesh) const;

  const MshCursor& cursor_;
  std::vector<Point> nodes_;
  std::unordered_map<std::int64_t, int> node_indices_;
  // By dimension, since only the end of the file tells which is the domain's.
  std::array<std::vector<Cell>, 4> cells_;
  /// The lattices of the cells above order 1. Until the end, a cell's `first_offset` is where its own starts.
  std::vector<int> lattices_;
  int geometric_order_ = 1;
  std::map<std::pair<int, int>, FaceGroup> groups_;
  std::map<std::pair<int, int>, std::vector<int>> entity_nodes_;
  std::size_t entity_node_count_ = 0;
  std::size_t linked_node_count_ = 0;
  std::vector<std::pair<int, PeriodicLink>> periodic_;
};

}  // namespace yoke::mesh
