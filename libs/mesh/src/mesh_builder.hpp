#pragma once

#include <map>
#include <unordered_map>
#include <yoke/mesh/mesh.hpp>

#include "element_type.hpp"
#include "place_in_file.hpp"

namespace yoke::mesh {

/// Collects what a file says, whatever its format, and makes the mesh of it. Groups and entities are numbered apart in
/// each dimension, as in Gmsh.
class MeshBuilder {
 public:
  explicit MeshBuilder(const PlaceInFile& cursor) : cursor_(cursor) {}

  void add_name(int dim, int group, std::string name);
  /// The mesh has them in the order in which they are added.
  void add_node(std::int64_t tag, const Point& position);
  /// The nodes are tags, in the type's order. The type must outlive the builder.
  void add_element(std::int64_t tag, const ElementType& type, int entity, const std::vector<int>& groups,
                   const std::vector<std::int64_t>& nodes);
  /// `affine` is the link's 4 x 4 matrix, row by row, if the file has one.
  void add_periodic_link(int dim, int copy_entity, int original_entity, const std::vector<double>& affine);
  void add_periodic_copy(std::int64_t copy, std::int64_t original);

  bool has_cells() const { return !cells_[2].empty() || !cells_[3].empty(); }
  /// It must have cells.
  Mesh finish(const std::string& file);

 private:
  /// A cell above order 1. Until the end, its `first_offset` is its place among these.
  struct CurvedCell {
    const ElementType* type;
    std::size_t first_node;
  };

  int node_index(std::int64_t tag) const;
  void bend_cells(Mesh& mesh) const;

  const PlaceInFile& cursor_;
  std::vector<Point> nodes_;
  std::unordered_map<std::int64_t, int> node_indices_;
  // By dimension, since only the end of the file tells which is the domain's.
  std::array<std::vector<Cell>, 4> cells_;
  std::vector<CurvedCell> curved_cells_;
  std::vector<int> curved_nodes_;
  int geometric_order_ = 1;
  std::map<std::pair<int, int>, FaceGroup> groups_;
  std::map<std::pair<int, int>, std::vector<int>> entity_nodes_;
  std::size_t entity_node_count_ = 0;
  std::size_t linked_node_count_ = 0;
  std::vector<std::pair<int, PeriodicLink>> periodic_;
};

/// For formats that do not say which way round an element's nodes run. One that is truly inverted still overlaps its
/// neighbours, and is refused when they are connected.
void orient_each_cell(Mesh& mesh);

}  // namespace yoke::mesh
