#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <yoke/mesh/read.hpp>
#include <yoke/mesh/validity.hpp>

#include "cgns_boundaries.hpp"
#include "cgns_coordinates.hpp"
#include "cgns_regions.hpp"
#include "cgns_types.hpp"
#include "foreign_formats.hpp"
#include "join_slices.hpp"
#include "join_zones.hpp"
#include "mesh_builder.hpp"
#include "quartic_nodes.hpp"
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
      : path_(path), ranks_(ranks), file_(path), builder_(file_, ranks.size() > 1) {}

  /// It does not communicate.
  void read_own_share() {
    const Node base = choose_base();
    coordinates_.dim = dim_ = file_.integers(base, 2)[0] == 2 ? 2 : 3;
    const std::vector<Node> zones = file_.children(base, "Zone_t");
    const int zone_count = static_cast<int>(zones.size());
    const CgnsFamilies& families = families_.emplace(file_, base, zones);
    CgnsBoundaries& boundaries = boundaries_.emplace(file_, families, zones);
    note_physics(base);
    const CgnsUnits base_units = CgnsUnits().within(file_, base);
    std::int64_t elements = 0;
    std::vector<std::int64_t> last_elements(zones.size());
    for (int zone = 0; zone < zone_count; ++zone) {
      note_physics(zones[zone]);
      read_nodes(zones[zone], base_units);
      for (const Node& section : file_.children(zones[zone], "Elements_t")) {
        const Slice range = range_of(section);
        elements += range.count;
        last_elements[zone] = std::max(last_elements[zone], range.first + range.count - 1);
      }
      boundaries.read_zone(zone, zone_starts_[zone], nodes_in(zone), last_elements[zone]);
    }
    for (int zone = 0; zone < zone_count; ++zone)
      boundaries.read_connections(zone, base_units.within(file_, zones[zone]), coordinates_.metres);
    for (int group = 0; group < static_cast<int>(boundaries.groups().size()); ++group)
      builder_.add_group(dim_ - 1, group, boundaries.groups()[group]);

    Share share(elements, [&](std::int64_t total) { return ranks_.slice_of(total); });
    std::vector<NamedRegion> named;
    for (int zone = 0; zone < zone_count; ++zone) {
      CgnsRegions regions(file_, families, zones[zone], named);
      int place = 0;
      for (const Node& section : file_.children(zones[zone], "Elements_t")) {
        regions.start_section(place, range_of(section));
        read_section(section, zone, share, [&](std::int64_t element, int dim) {
          if (dim == dim_) return regions.regions_of(element);
          return dim == dim_ - 1 ? boundaries.groups_of(zone, place, element) : std::vector<int>();
        });
        ++place;
      }
      first_element_ += last_elements[zone];
    }
    for (int region = 0; region < static_cast<int>(named.size()); ++region)
      builder_.add_group(dim_, region, {named[region].name, 0, {}, GroupRole::Label, "", named[region].zone});
  }

  Mesh finish() {
    if (ranks_.max(builder_.has_cells() ? 1 : 0) == 0)
      file_.fail("the file has no surface or volume elements", "Export the domain too.");
    Mesh mesh = builder_.finish(path_.string(), ranks_);
    if (mesh.dim != dim_)
      mesh.fail(0, fmt::format("its base has {} dimensions and its elements {}", dim_, mesh.dim),
                "Export the domain too.");
    mesh.is_from_gmsh = false;
    mesh.metres = coordinates_.metres;
    mesh.warnings.assign(warnings_.begin(), warnings_.end());
    if (coordinates_.has_cylindrical) ranks_.together([&] { refuse_edges_on_axis(mesh); });
    const int zones = static_cast<int>(zone_starts_.size()) - 1;
    space_quartic_nodes_evenly(mesh, zones, ranks_);
    orient_each_cell(mesh);
    const CgnsBoundaries& boundaries = boundaries_.value();
    const auto neighbours =
        zones > 1 || boundaries.lists_nodes() ? join_inner_faces(mesh, ranks_) : std::vector<Neighbours>();
    boundaries.collect_outer_faces(mesh, neighbours);
    close_slices(mesh, ranks_);
    ranks_.on_root([&] { boundaries.finish(mesh); });
    if (zones > 1) join_zones(mesh, neighbours, zone_starts_, ranks_);
    return mesh;
  }

 private:
  using Node = CgnsFile::Node;
  static constexpr int node_type = 2;
  static constexpr int mixed_type = 20;
  /// Of a node or an element.
  static constexpr std::int64_t max_number = std::int64_t{1} << 40;

  /// The first whose cells fill its space, as opposed to a surface beside the volume; or else the first with zones.
  Node choose_base() {
    std::vector<Node> all;
    try {
      all = file_.children(file_.root(), "CGNSBase_t");
      if (all.empty()) file_.fail("the file has no CGNS base", "Give a mesh in CGNS, SU2's or Gmsh's format.");
    } catch (const InputError&) {
      refuse_foreign_hdf5(path_);
      throw;
    }
    std::vector<std::pair<Node, std::vector<std::int64_t>>> bases;
    for (const Node& base : all) {
      if (!file_.children(base, "Zone_t").empty()) bases.emplace_back(base, file_.integers(base, 2));
    }
    if (bases.empty()) return all[0];
    auto chosen =
        std::find_if(bases.begin(), bases.end(), [](const auto& one) { return one.second[0] == one.second[1]; });
    if (chosen == bases.end()) chosen = bases.begin();
    for (auto other = bases.begin(); other != bases.end(); ++other) {
      if (other == chosen || other->second[0] < chosen->second[0]) continue;
      warnings_.insert(fmt::format(R"(the mesh is the CGNS base "{}" alone. The zones of the base "{}" are left out.)",
                                   chosen->first.name, other->first.name));
    }
    return chosen->first;
  }

  /// The deck gives the equations, so it alone can do what these records ask.
  void note_physics(const Node& parent) {
    static const std::map<std::string, const char*> meanings = {{"Axisymmetry_t", "is axisymmetric"},
                                                                {"RotatingCoordinates_t", "is in a rotating frame"},
                                                                {"RigidGridMotion_t", "moves"},
                                                                {"ArbitraryGridMotion_t", "deforms"}};
    for (const Node& node : file_.children(parent)) {
      const auto meaning = meanings.find(node.label);
      if (meaning == meanings.end()) continue;
      warnings_.insert(
          fmt::format("the mesh's file says by {} that it {}. Yoke does not read that: only the deck's `axisymmetric`, "
                      "`rotation` and sources count.",
                      node.label, meaning->second));
    }
  }

  static void refuse_edges_on_axis(const Mesh& mesh) {
    for (int cell = 0; cell < static_cast<int>(mesh.cells.size()); ++cell) {
      if (!has_collapsed_edge(mesh, cell)) continue;
      mesh.fail(0, "in the file's cylindrical coordinates, " + mesh.describe(cell) + " has an edge of no length",
                "Mesh the axis with triangles or prisms.");
    }
  }

  std::int64_t nodes_in(int zone) const { return zone_starts_[zone + 1] - zone_starts_[zone]; }

  void read_nodes(const Node& zone, const CgnsUnits& base_units) {
    if (file_.text(file_.child(zone, "ZoneType")) != "Unstructured")
      file_.fail("the zone is structured", "Export the mesh as unstructured CGNS.");
    const std::int64_t count = file_.integers(zone, 1)[0];
    if (count < 0 || count > max_number) file_.fail_damaged(fmt::format("it has {} nodes", count));
    const Slice own = ranks_.slice_of(count);
    std::int64_t tag = zone_starts_.back() + own.first;
    const std::vector<Point> points = coordinates_.read(file_, zone, base_units.within(file_, zone), count, own);
    builder_.skip_nodes(own.first);
    for (const Point& point : points) builder_.add_node(++tag, point);
    builder_.skip_nodes(count - own.first - own.count);
    zone_starts_.push_back(zone_starts_.back() + count);
  }

  /// The numbers of its elements.
  Slice range_of(const Node& section) {
    const std::vector<std::int64_t> range = file_.integers(file_.child(section, "ElementRange"), 2);
    if (range[0] < 1 || range[0] > max_number || range[1] > max_number)
      file_.fail_damaged("the range is past any that Yoke takes");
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

  /// `groups_of` gives those of an element, by its number in the zone and its dimension.
  template <class GroupsOf>
  void read_section(const Node& section, int zone, Share& share, const GroupsOf& groups_of) {
    refuse_rind(file_, section);
    const std::int64_t section_type = file_.integers(section, 1)[0];
    const Slice range = range_of(section);
    const Slice own = share.of_next(range.count);
    if (own.count == 0) return;
    NumberStream numbers = connectivity_from(section, section_type, own.first);
    std::vector<std::int64_t> nodes;
    for (std::int64_t element = range.first + own.first; element < range.first + own.first + own.count; ++element) {
      const ElementType* type = type_of(section_type == mixed_type ? numbers.take() : section_type);
      nodes.resize(node_count_of(type));
      for (std::int64_t& node : nodes) {
        node = numbers.take();
        if (node < 1 || node > nodes_in(zone)) file_.fail_damaged(fmt::format("there is no node {}", node));
        node += zone_starts_[zone];
      }
      if (type == nullptr) continue;
      builder_.add_element(first_element_ + element, *type, zone, groups_of(element, info(type->shape).dim), nodes);
    }
  }

  std::filesystem::path path_;
  const Communicator& ranks_;
  CgnsFile file_;
  MeshBuilder builder_;
  int dim_ = 0;
  CgnsCoordinates coordinates_;
  std::optional<CgnsFamilies> families_;
  std::optional<CgnsBoundaries> boundaries_;
  std::set<std::string> warnings_;
  std::vector<std::int64_t> zone_starts_ = {
      0};                           ///< The mesh's number for each zone's first node, and then their count.
  std::int64_t first_element_ = 0;  ///< How many numbers the zones before the present one have taken.
};

}  // namespace

Mesh read_cgns(const std::filesystem::path& path, const Communicator& ranks) {
  std::optional<CgnsReader> reader;
  ranks.together([&] { reader.emplace(path, ranks).read_own_share(); });
  return reader->finish();
}

}  // namespace yoke::mesh
