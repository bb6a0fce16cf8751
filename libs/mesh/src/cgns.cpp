#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <yoke/mesh/read.hpp>
#include <yoke/mesh/topology.hpp>

#include "cgns_file.hpp"
#include "cgns_types.hpp"
#include "join_zones.hpp"
#include "mesh_builder.hpp"

namespace yoke::mesh {
namespace {

class CgnsReader {
 public:
  explicit CgnsReader(const std::filesystem::path& path) : name_(path.string()), file_(path), builder_(file_) {}

  Mesh read() {
    const std::vector<Node> bases = file_.children(file_.root(), "CGNSBase_t");
    if (bases.empty()) file_.fail("the file has no CGNS base", "Give a mesh in CGNS, SU2's or Gmsh's format.");
    dim_ = file_.integers(bases[0], 2)[0] == 2 ? 2 : 3;
    for (const Node& family : file_.children(bases[0], "Family_t")) families_.emplace(family.name, family);
    std::vector<int> zone_starts;
    for (const Node& zone : file_.children(bases[0], "Zone_t")) {
      zone_starts.push_back(static_cast<int>(first_node_));
      read_zone(zone);
    }
    if (!builder_.has_cells()) file_.fail("the file has no surface or volume elements", "Export the domain too.");
    Mesh mesh = builder_.finish(name_);
    if (mesh.dim != dim_)
      mesh.fail(0, fmt::format("its base has {} dimensions and its elements {}", dim_, mesh.dim),
                "Export the domain too.");
    mesh.is_from_gmsh = false;
    orient_each_cell(mesh);
    find_faces_between_nodes(mesh);
    if (zone_starts.size() > 1) join_zones(mesh, zone_starts);
    return mesh;
  }

 private:
  using Node = CgnsFile::Node;
  static constexpr int node_type = 2;
  static constexpr int mixed_type = 20;

  /// The elements or nodes of a boundary, in its zone's numbers.
  struct Patch {
    std::vector<std::int64_t> numbers;  ///< Sorted, or the two ends of a range.
    bool is_range;
    std::vector<int> groups;

    bool has(std::int64_t number) const {
      return is_range ? numbers[0] <= number && number <= numbers[1]
                      : std::binary_search(numbers.begin(), numbers.end(), number);
    }
  };

  int group_named(const std::string& name) {
    const int group = groups_.try_emplace(name, static_cast<int>(groups_.size())).first->second;
    builder_.add_name(dim_ - 1, group, name);
    return group;
  }

  void read_zone(const Node& zone) {
    if (file_.text(file_.child(zone, "ZoneType")) != "Unstructured")
      file_.fail("the zone is structured", "Export the mesh as unstructured CGNS.");
    node_count_ = file_.integers(zone, 1)[0];
    const Node grid = file_.child(zone, "GridCoordinates");
    std::array<std::vector<double>, 3> coordinates;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string name = std::string("Coordinate") + "XYZ"[axis];
      if (axis == dim_ && !file_.find(grid, name)) continue;
      coordinates[axis] = file_.reals(file_.child(grid, name));
      if (static_cast<std::int64_t>(coordinates[axis].size()) != node_count_)
        file_.fail_damaged("its size is not the zone's");
    }
    coordinates[2].resize(node_count_);
    for (std::int64_t node = 0; node < node_count_; ++node)
      builder_.add_node(first_node_ + node + 1, {{coordinates[0][node], coordinates[1][node], coordinates[2][node]}});

    patches_.clear();
    const std::optional<Node> boundaries = file_.find(zone, "ZoneBC");
    const std::vector<Node> conditions = boundaries ? file_.children(*boundaries, "BC_t") : std::vector<Node>();
    for (const Node& condition : conditions) read_patch(condition);
    for (const Node& section : file_.children(zone, "Elements_t")) read_section(section, conditions.empty());
    first_node_ += node_count_;
    first_element_ = last_element_;
  }

  /// Its family, and those that the family belongs to. That is where Gmsh puts the names of physical groups.
  std::set<std::string> families_of(const Node& condition) {
    std::set<std::string> names;
    for (const Node& own : file_.children(condition, "FamilyName_t")) {
      const auto family = families_.find(*names.insert(file_.text(own)).first);
      if (family == families_.end()) continue;
      for (const Node& wider : file_.children(family->second, "FamilyName_t")) {
        const std::string path = file_.text(wider);
        names.insert(path.substr(path.rfind('/') + 1));
      }
    }
    return names;
  }

  void read_patch(const Node& condition) {
    const auto location = file_.find(condition, "GridLocation");
    const bool is_at_nodes = !location || file_.text(*location) == "Vertex";
    for (const std::string key : {"PointRange", "PointList", "ElementRange", "ElementList"}) {
      const std::optional<Node> numbers = file_.find(condition, key);
      if (!numbers) continue;
      const bool is_range = key.back() == 'e';
      Patch patch{file_.integers(*numbers, is_range ? 2 : 0), is_range, {group_named(condition.name)}};
      std::sort(patch.numbers.begin(), patch.numbers.end());
      for (const std::string& family : families_of(condition)) {
        if (family != condition.name) patch.groups.push_back(group_named(family));
      }
      if (key[0] == 'E' || !is_at_nodes) return patches_.push_back(std::move(patch));
      for (std::int64_t& number : patch.numbers)
        number = first_node_ + std::clamp<std::int64_t>(number, 1, node_count_) - 1;
      return node_patches_.push_back(std::move(patch));
    }
  }

  void read_section(const Node& section, bool names_its_faces) {
    const std::int64_t section_type = file_.integers(section, 1)[0];
    const std::vector<std::int64_t> range = file_.integers(file_.child(section, "ElementRange"), 2);
    if (range[0] < 1 || range[1] > 64 * max_elements) file_.fail_damaged("the range is past any that Yoke takes");
    const std::vector<std::int64_t> list = file_.integers(file_.child(section, "ElementConnectivity"));
    auto next = list.begin();
    const auto take = [&] {
      if (next == list.end()) file_.fail_damaged("it is shorter than its range of elements");
      return *next++;
    };
    std::vector<std::int64_t> nodes;
    for (std::int64_t element = range[0]; element <= range[1]; ++element) {
      const std::int64_t number = section_type == mixed_type ? take() : section_type;
      const ElementType* type = find_cgns_type(number);
      if (type == nullptr && number != node_type) {
        file_.fail(
            fmt::format("it has elements of type {}, such as polygons or polyhedra, which Yoke does not take", number),
            "Export triangles, quads, tetrahedra, prisms, pyramids and hexes, by their own types.");
      }
      nodes.resize(type != nullptr ? type->node_count : 1);
      for (std::int64_t& node : nodes) {
        node = take();
        if (node < 1 || node > node_count_) file_.fail_damaged(fmt::format("there is no node {}", node));
        node += first_node_;
      }
      if (type == nullptr) continue;
      const bool is_face = info(type->shape).dim == dim_ - 1;
      builder_.add_element(first_element_ + element, *type, 0,
                           !is_face          ? std::vector<int>()
                           : names_its_faces ? std::vector{group_named(section.name)}
                                             : groups_of(element),
                           nodes);
    }
    last_element_ = std::max(last_element_, first_element_ + range[1]);
  }

  std::vector<int> groups_of(std::int64_t element) const {
    std::vector<int> groups;
    for (const Patch& patch : patches_) {
      if (patch.has(element)) groups.insert(groups.end(), patch.groups.begin(), patch.groups.end());
    }
    return groups;
  }

  /// A boundary that lists nodes has the outer faces whose corners are all among them.
  void find_faces_between_nodes(Mesh& mesh) const {
    if (node_patches_.empty()) return;
    const Topology topology(mesh);
    for (const OpenFace& open : topology.open_faces()) {
      const FaceNodes face = mesh.face_nodes(open.cell, open.face);
      for (const Patch& patch : node_patches_) {
        if (!std::all_of(face.begin(), face.begin() + corner_count(face), [&](int node) { return patch.has(node); }))
          continue;
        for (const int group : patch.groups) mesh.groups[group].faces.push_back(face);
      }
    }
  }

  std::string name_;
  CgnsFile file_;
  MeshBuilder builder_;
  int dim_ = 0;
  std::map<std::string, Node> families_;
  std::map<std::string, int> groups_;
  std::vector<Patch> node_patches_;  ///< Of all zones, by the mesh's numbers for nodes.
  std::int64_t last_element_ = 0;
  // Of the present zone.
  std::vector<Patch> patches_;
  std::int64_t node_count_ = 0;
  std::int64_t first_node_ = 0;
  std::int64_t first_element_ = 0;
};

}  // namespace

Mesh read_cgns(const std::filesystem::path& path) { return CgnsReader(path).read(); }

}  // namespace yoke::mesh
