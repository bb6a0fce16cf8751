#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <yoke/mesh/read.hpp>

#include "cgns_file.hpp"
#include "cgns_types.hpp"
#include "join_slices.hpp"
#include "join_zones.hpp"
#include "mesh_builder.hpp"
#include "share.hpp"
#include "slices.hpp"

namespace yoke::mesh {
namespace {

/// The numbers of a long array, read a run at a time.
class NumberStream {
 public:
  NumberStream(CgnsFile& file, CgnsFile::Node array, std::int64_t first)
      : file_(file), array_(std::move(array)), run_end_(first) {}

  std::int64_t take() {
    constexpr std::int64_t run_length = 1 << 18;
    if (next_ == run_.size()) {
      run_ = file_.integers(array_, Slice{run_end_, run_length});
      if (run_.empty()) file_.fail_damaged("it is shorter than its range of elements");
      run_end_ += run_length;
      next_ = 0;
    }
    return run_[next_++];
  }

 private:
  CgnsFile& file_;
  CgnsFile::Node array_;
  std::int64_t run_end_;
  std::vector<std::int64_t> run_;
  std::size_t next_ = 0;
};

class CgnsReader {
 public:
  CgnsReader(const std::filesystem::path& path, const Communicator& ranks)
      : name_(path.string()), ranks_(ranks), file_(path), builder_(file_, ranks.size() > 1) {}

  /// It does not communicate.
  void read_own_share() {
    const std::vector<Node> bases = file_.children(file_.root(), "CGNSBase_t");
    if (bases.empty()) file_.fail("the file has no CGNS base", "Give a mesh in CGNS, SU2's or Gmsh's format.");
    dim_ = file_.integers(bases[0], 2)[0] == 2 ? 2 : 3;
    for (const Node& family : file_.children(bases[0], "Family_t")) families_.emplace(family.name, family);
    const std::vector<Node> zones = file_.children(bases[0], "Zone_t");
    std::int64_t elements = 0;
    for (const Node& zone : zones) {
      for (const Node& section : file_.children(zone, "Elements_t")) elements += range_of(section).count;
    }
    Share share(elements, [&](std::int64_t total) { return ranks_.slice_of(total); });
    for (const Node& zone : zones) read_zone(zone, share);
  }

  Mesh finish() {
    if (ranks_.max(builder_.has_cells() ? 1 : 0) == 0)
      file_.fail("the file has no surface or volume elements", "Export the domain too.");
    Mesh mesh = builder_.finish(name_, ranks_);
    if (mesh.dim != dim_)
      mesh.fail(0, fmt::format("its base has {} dimensions and its elements {}", dim_, mesh.dim),
                "Export the domain too.");
    mesh.is_from_gmsh = false;
    orient_each_cell(mesh);
    const bool has_zones = zone_starts_.size() > 1;
    const auto neighbours =
        has_zones || !node_patches_.empty() ? join_inner_faces(mesh, ranks_) : std::vector<Neighbours>();
    find_faces_between_nodes(mesh, neighbours);
    close_slices(mesh, ranks_);
    if (has_zones) join_zones(mesh, neighbours, zone_starts_, ranks_);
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

  void read_nodes(const Node& grid) {
    std::array<std::optional<Node>, 3> arrays;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string name = std::string("Coordinate") + "XYZ"[axis];
      arrays[axis] = axis == dim_ ? file_.find(grid, name) : file_.child(grid, name);
      if (arrays[axis] && file_.size(*arrays[axis]) != node_count_) file_.fail_damaged("its size is not the zone's");
    }
    const Slice own = ranks_.slice_of(node_count_);
    std::array<std::vector<double>, 3> coordinates;
    for (int axis = 0; axis < 3; ++axis)
      coordinates[axis] = arrays[axis] ? file_.reals(*arrays[axis], own) : std::vector<double>(own.count);
    builder_.skip_nodes(own.first);
    for (std::int64_t k = 0; k < own.count; ++k)
      builder_.add_node(first_node_ + own.first + k + 1, {{coordinates[0][k], coordinates[1][k], coordinates[2][k]}});
    builder_.skip_nodes(node_count_ - own.first - own.count);
  }

  void read_zone(const Node& zone, Share& share) {
    if (file_.text(file_.child(zone, "ZoneType")) != "Unstructured")
      file_.fail("the zone is structured", "Export the mesh as unstructured CGNS.");
    zone_starts_.push_back(first_node_);
    node_count_ = file_.integers(zone, 1)[0];
    read_nodes(file_.child(zone, "GridCoordinates"));
    patches_.clear();
    const std::optional<Node> boundaries = file_.find(zone, "ZoneBC");
    const std::vector<Node> conditions = boundaries ? file_.children(*boundaries, "BC_t") : std::vector<Node>();
    for (const Node& condition : conditions) read_patch(condition);
    for (const Node& section : file_.children(zone, "Elements_t")) read_section(section, conditions.empty(), share);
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

  /// The numbers of its elements.
  Slice range_of(const Node& section) {
    const std::vector<std::int64_t> range = file_.integers(file_.child(section, "ElementRange"), 2);
    if (range[0] < 1 || range[1] > std::int64_t{1} << 40) file_.fail_damaged("the range is past any that Yoke takes");
    return {range[0], range[1] < range[0] ? 0 : range[1] - range[0] + 1};
  }

  /// Null for a node.
  const ElementType* type_of(std::int64_t number) const {
    const ElementType* type = find_cgns_type(number);
    if (type == nullptr && number != node_type) {
      file_.fail(
          fmt::format("it has elements of type {}, such as polygons or polyhedra, which Yoke does not take", number),
          "Export triangles, quads, tetrahedra, prisms, pyramids and hexes, by their own types.");
    }
    return type;
  }

  static int node_count_of(const ElementType* type) { return type != nullptr ? type->node_count : 1; }

  /// A section's connectivity, from one of its elements on.
  NumberStream connectivity_from(const Node& section, std::int64_t section_type, std::int64_t element) {
    const std::optional<Node> offsets = file_.find(section, "ElementStartOffset");
    const Node array = file_.child(section, "ElementConnectivity");
    if (section_type != mixed_type) return {file_, array, element * node_count_of(type_of(section_type))};
    if (offsets && element > 0) return {file_, array, NumberStream(file_, *offsets, element).take()};
    // Before version 4, only the types of those before it tell where an element starts.
    NumberStream numbers(file_, array, 0);
    for (; element > 0; --element) {
      for (int nodes = node_count_of(type_of(numbers.take())); nodes > 0; --nodes) numbers.take();
    }
    return numbers;
  }

  void read_section(const Node& section, bool names_its_faces, Share& share) {
    const std::int64_t section_type = file_.integers(section, 1)[0];
    const Slice range = range_of(section);
    last_element_ = std::max(last_element_, first_element_ + range.first + range.count - 1);
    const Slice own = share.of_next(range.count);
    if (own.count == 0) return;
    NumberStream numbers = connectivity_from(section, section_type, own.first);
    std::vector<std::int64_t> nodes;
    for (std::int64_t element = range.first + own.first; element < range.first + own.first + own.count; ++element) {
      const ElementType* type = type_of(section_type == mixed_type ? numbers.take() : section_type);
      nodes.resize(node_count_of(type));
      for (std::int64_t& node : nodes) {
        node = numbers.take();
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
  }

  std::vector<int> groups_of(std::int64_t element) const {
    std::vector<int> groups;
    for (const Patch& patch : patches_) {
      if (patch.has(element)) groups.insert(groups.end(), patch.groups.begin(), patch.groups.end());
    }
    return groups;
  }

  /// A boundary that lists nodes has the outer faces whose corners are all among them.
  void find_faces_between_nodes(Mesh& mesh, const std::vector<Neighbours>& neighbours) const {
    for (int cell = 0; cell < static_cast<int>(neighbours.size()); ++cell) {
      for (int face = 0; face < mesh.face_count(cell); ++face) {
        if (neighbours[cell][face].cell >= 0) continue;
        const FaceNodes nodes = mesh.face_nodes(cell, face);
        for (const Patch& patch : node_patches_) {
          const auto is_listed = [&](int node) { return patch.has(mesh.node_number(node)); };
          if (!std::all_of(nodes.begin(), nodes.begin() + corner_count(nodes), is_listed)) continue;
          for (const int group : patch.groups) mesh.groups[group].faces.push_back(nodes);
        }
      }
    }
  }

  std::string name_;
  const Communicator& ranks_;
  CgnsFile file_;
  MeshBuilder builder_;
  int dim_ = 0;
  std::map<std::string, Node> families_;
  std::map<std::string, int> groups_;
  std::vector<Patch> node_patches_;  ///< Of all zones, by the mesh's numbers for nodes.
  std::vector<std::int64_t> zone_starts_;
  std::int64_t last_element_ = 0;
  // Of the present zone.
  std::vector<Patch> patches_;
  std::int64_t node_count_ = 0;
  std::int64_t first_node_ = 0;
  std::int64_t first_element_ = 0;
};

}  // namespace

Mesh read_cgns(const std::filesystem::path& path, const Communicator& ranks) {
  std::optional<CgnsReader> reader;
  ranks.together([&] { reader.emplace(path, ranks).read_own_share(); });
  return reader->finish();
}

}  // namespace yoke::mesh
