#include <fmt/format.h>

#include <set>
#include <yoke/mesh/gmsh.hpp>

#include "gmsh_sections.hpp"
#include "gmsh_types.hpp"

namespace yoke::mesh {
namespace {

constexpr int point_type = 15;
/// Each group holds its own copy of an entity's faces.
constexpr std::size_t max_groups_of_entity = 64;

/// Nothing is allocated from a count in the file, so a false one only runs into the section's end.
class GmshParser {
 public:
  GmshParser(MshCursor& in, MeshBuilder& contents, const SliceOf& slice_of)
      : in_(in), contents_(contents), slice_of_(slice_of) {}

  void parse() {
    for (std::string section = in_.begin_section(); !section.empty(); section = in_.begin_section()) {
      if (read_section(section)) {
        in_.end_section();
      } else {
        in_.skip_section();
      }
    }
    refuse_part_of_split_mesh();
  }

 private:
  bool read_section(const std::string& section) {
    const std::map<std::string, void (GmshParser::*)()> readers = {
        {"MeshFormat", &GmshParser::read_format},
        {"PhysicalNames", &GmshParser::read_names},
        {"Entities", &GmshParser::read_entities},
        {"PartitionedEntities", &GmshParser::read_partitioned_entities},
        {"Nodes", legacy() ? &GmshParser::read_legacy_nodes : &GmshParser::read_nodes},
        {"ParametricNodes", &GmshParser::read_legacy_parametric_nodes},
        {"Elements", legacy() ? &GmshParser::read_legacy_elements : &GmshParser::read_elements},
        {"Periodic", &GmshParser::read_periodic}};
    if (section == "NOD") refuse_format(1);
    const auto reader = readers.find(section);
    if (reader == readers.end()) return false;
    if (version_ == 0 && section != "MeshFormat") in_.fail_damaged("no $MeshFormat comes before it");
    (this->*reader->second)();
    return true;
  }

  /// Each file of a split mesh lists the entities of all partitions, and has the elements of one.
  void refuse_part_of_split_mesh() const {
    const int dim = partitions_listed_[3].empty() ? 2 : 3;
    if (partitions_read_[dim].empty() || partitions_read_[dim].size() >= partitions_listed_[dim].size()) return;
    in_.fail(fmt::format("the file has only {} of the {} partitions of a split mesh", partitions_read_[dim].size(),
                         partitions_listed_[dim].size()),
             "Save it as one file, with Mesh.PartitionSplitMeshFiles = 0.");
  }

  bool legacy() const { return version_ < 3; }

  void start_data() {
    if (binary_) in_.start_binary();
  }

  [[noreturn]] void refuse_format(double version) const {
    in_.fail(fmt::format("the mesh is in Gmsh's format {}", version), "Save it with -format msh41 or -format msh22.");
  }

  void read_format() {
    version_ = in_.real();
    binary_ = in_.integer() != 0;
    const int word_bytes = in_.integer();
    if (version_ != 4.1 && version_ != 4.2 && (version_ < 2 || version_ > 2.2)) refuse_format(version_);
    start_data();
    if (binary_ && (in_.integer() != 1 || word_bytes != 8)) {
      in_.fail("this binary mesh has another byte order or word size, or its line ends were converted",
               "Save it as text, with Mesh.Binary = 0.");
    }
  }

  void read_names() {
    for (std::int64_t count = in_.size(); count > 0; --count) {
      const int dim = in_.integer();
      const int group = in_.integer();
      contents_.add_name(dim, group, in_.quoted_name());
    }
  }

  /// A negative tag only says which way round an entity runs.
  int read_group() { return static_cast<int>(std::abs(std::int64_t{in_.integer()})); }

  void skip_reals(std::int64_t count) {
    for (; count > 0; --count) in_.real();
  }

  void read_entities() {
    start_data();
    read_entity_lists(false);
  }

  /// Yoke makes its own partition, so each piece only stands for the entity that it was cut from.
  void read_partitioned_entities() {
    start_data();
    in_.size();
    for (std::int64_t ghosts = in_.size(); ghosts > 0; --ghosts) {
      in_.integer();
      in_.integer();
    }
    read_entity_lists(true);
  }

  void read_entity_lists(bool partitioned) {
    const std::array<std::int64_t, 4> counts = {in_.size(), in_.size(), in_.size(), in_.size()};
    for (int dim = 0; dim < 4; ++dim) {
      for (std::int64_t entity = 0; entity < counts[dim]; ++entity) {
        const std::pair key(dim, in_.integer());
        std::vector<int>& groups = entity_groups_[key];
        const bool is_cut = partitioned && in_.integer() != dim;
        if (partitioned) {
          const int parent = in_.integer();
          if (!is_cut) parents_[key] = parent;
          for (std::int64_t partitions = in_.size(); partitions > 0; --partitions) partitions_[key] = in_.integer();
        }
        skip_reals(dim == 0 ? 3 : 6);
        for (std::int64_t count = in_.size(); count > 0; --count) groups.push_back(read_group());
        if (groups.size() > max_groups_of_entity) {
          in_.fail(fmt::format("an entity is in more than {} physical groups", max_groups_of_entity),
                   "Remove the groups that the deck does not name.");
        }
        // A cut between partitions has the groups of the entity that it runs through.
        if (is_cut) groups.clear();
        if (partitions_.count(key) > 0 && !groups.empty()) partitions_listed_[dim].insert(partitions_[key]);
        for (std::int64_t bounds = dim == 0 ? 0 : in_.size(); bounds > 0; --bounds) in_.integer();
        // Format 4.2 adds the entities that are embedded in this one, each as a dimension and a tag.
        for (std::int64_t embedded = dim == 0 || version_ < 4.2 ? 0 : in_.size(); embedded > 0; --embedded) {
          in_.integer();
          in_.integer();
        }
      }
    }
  }

  std::int64_t read_tag() { return legacy() ? in_.integer() : in_.size(); }
  Point read_point() { return {{in_.real(), in_.real(), in_.real()}}; }

  int parent_of(int dim, int entity) const {
    const auto found = parents_.find({dim, entity});
    return found != parents_.end() ? found->second : entity;
  }

  /// Null for a point.
  const ElementType* type_of(int number) const {
    const ElementType* type = find_gmsh_type(number);
    if (type == nullptr && number != point_type) {
      in_.fail(fmt::format("the mesh has elements of Gmsh's type {}, and Yoke takes only those of order 1 to {}",
                           number, max_geometric_order),
               "In Gmsh, lower Mesh.ElementOrder.");
    }
    return type;
  }

  void read_element(std::int64_t tag, const ElementType* type, int entity, const std::vector<int>& groups) {
    element_nodes_.resize(type != nullptr ? type->node_count : 1);
    for (std::int64_t& node : element_nodes_) node = read_tag();
    if (type != nullptr) contents_.add_element(tag, *type, entity, groups, element_nodes_);
  }

  std::pair<std::int64_t, Share> read_block_count() {
    start_data();
    const std::int64_t blocks = in_.size();
    const Share share(in_.size(), slice_of_);
    for (int end_of_tag_range = 0; end_of_tag_range < 2; ++end_of_tag_range) in_.size();
    return {blocks, share};
  }

  /// Of `count` records of so many numbers, reads this rank's and passes the others.
  template <class Read>
  void read_own(std::int64_t count, const Slice& own, std::int64_t numbers, const Read& read) {
    in_.skip_records(own.first, numbers);
    for (std::int64_t k = 0; k < own.count; ++k) read(k);
    in_.skip_records(count - own.first - own.count, numbers);
  }

  void read_nodes() {
    auto [blocks, share] = read_block_count();
    for (; blocks > 0; --blocks) {
      const int dim = in_.integer();
      in_.integer();
      const std::int64_t parameters = in_.integer() != 0 ? std::max(dim, 0) : 0;
      const std::int64_t count = in_.size();
      const Slice own = share.of_next(count);
      std::vector<std::int64_t> tags;
      read_own(count, own, 1, [&](std::int64_t /*k*/) { tags.push_back(in_.size()); });
      contents_.skip_nodes(own.first);
      read_own(count, own, 3 + parameters, [&](std::int64_t k) {
        contents_.add_node(tags[k], read_point());
        skip_reals(parameters);
      });
      contents_.skip_nodes(count - own.first - own.count);
    }
  }

  void read_elements() {
    auto [blocks, share] = read_block_count();
    for (; blocks > 0; --blocks) {
      const int dim = in_.integer();
      const int entity = in_.integer();
      const int number = in_.integer();
      const std::vector<int>& groups = entity_groups_[{dim, entity}];
      const std::int64_t count = in_.size();
      if (count == 0) continue;
      if (const auto owner = partitions_.find({dim, entity}); owner != partitions_.end())
        partitions_read_[dim].insert(owner->second);
      const ElementType* type = type_of(number);
      read_own(count, share.of_next(count), 1 + (type != nullptr ? type->node_count : 1),
               [&](std::int64_t /*k*/) { read_element(in_.size(), type, parent_of(dim, entity), groups); });
    }
  }

  void read_legacy_nodes() {
    std::int64_t count = in_.size();
    for (start_data(); count > 0; --count) {
      const int tag = in_.integer();
      contents_.add_node(tag, read_point());
    }
  }

  /// Each node also has its entity and, on a curve or a surface, its place there.
  void read_legacy_parametric_nodes() {
    std::int64_t count = in_.size();
    for (start_data(); count > 0; --count) {
      const int tag = in_.integer();
      contents_.add_node(tag, read_point());
      const int dim = in_.integer();
      in_.integer();
      skip_reals(dim < 3 ? dim : 0);
    }
  }

  void read_legacy_element(int tag, int type, int label_count) {
    std::array<int, 2> group_and_entity{};
    for (int label = 0; label < label_count; ++label) {
      const int value = read_group();
      if (label < 2) group_and_entity[label] = value;
    }
    const std::vector<int> groups(group_and_entity[0] != 0 ? 1 : 0, group_and_entity[0]);
    read_element(tag, type_of(type), group_and_entity[1], groups);
  }

  void read_legacy_elements() {
    std::int64_t count = in_.size();
    for (start_data(); count > 0;) {
      // Text gives tag, type and label count for each element; binary gives type, run length and label count once.
      const std::array<int, 3> head = {in_.integer(), in_.integer(), in_.integer()};
      const int run = binary_ ? head[1] : 1;
      if (run < 1) in_.fail_damaged("a run of elements is empty");
      for (int element = 0; element < run; ++element, --count) {
        read_legacy_element(binary_ ? in_.integer() : head[0], binary_ ? head[0] : head[1], head[2]);
      }
    }
  }

  void read_periodic() {
    if (!legacy()) start_data();
    const bool takes_copies = slice_of_(INT32_MAX).first == 0;  // On rank 0.
    for (std::int64_t links = in_.size(); links > 0; --links) {
      const auto [dim, copy_entity, original_entity] = std::array{in_.integer(), in_.integer(), in_.integer()};
      std::vector<double> affine;
      for (auto count = legacy() ? (in_.take_word("Affine") ? 16 : 0) : in_.size(); count > 0; --count)
        affine.push_back(in_.real());
      contents_.add_periodic_link(dim, parent_of(dim, copy_entity), parent_of(dim, original_entity), affine);
      for (std::int64_t count = in_.size(); count > 0; --count) {
        const std::int64_t copy = in_.size();
        const std::int64_t original = in_.size();
        if (takes_copies) contents_.add_periodic_copy(copy, original);
      }
    }
  }

  MshCursor& in_;
  MeshBuilder& contents_;
  const SliceOf& slice_of_;
  double version_ = 0;
  bool binary_ = false;
  std::map<std::pair<int, int>, std::vector<int>> entity_groups_;
  std::map<std::pair<int, int>, int> parents_;
  std::map<std::pair<int, int>, int> partitions_;  ///< Of each piece of an entity.
  // By dimension: the partitions that have a piece in a physical group, and those that have elements.
  std::array<std::set<int>, 4> partitions_listed_;
  std::array<std::set<int>, 4> partitions_read_;
  std::vector<std::int64_t> element_nodes_;
};

}  // namespace

void read_gmsh_sections(MshCursor& in, MeshBuilder& contents, const SliceOf& slice_of) {
  GmshParser(in, contents, slice_of).parse();
}

void refuse_gmsh_without_cells(const MshCursor& in) {
  in.fail("the file ends with no surface or volume elements read",
          "If it is not truncated, put the domain in a Physical Surface or Volume: Gmsh saves only physical groups.");
}

Mesh parse_gmsh(const std::string& file, std::string_view contents) {
  MshCursor in(file, contents);
  MeshBuilder builder(in);
  read_gmsh_sections(in, builder, [](std::int64_t total) { return Slice{0, total}; });
  if (!builder.has_cells()) refuse_gmsh_without_cells(in);
  return builder.finish(file);
}

}  // namespace yoke::mesh
