#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <set>
#include <yoke/mesh/connect.hpp>
#include <yoke/mesh/periodic.hpp>

namespace yoke::mesh {
namespace {

/// Without this, the first boundary would get the blame.
void check_some_face_has_a_group(const Mesh& mesh) {
  const auto has_faces = [](const FaceGroup& group) { return !group.faces.empty(); };
  if (std::any_of(mesh.groups.begin(), mesh.groups.end(), has_faces)) return;
  if (!mesh.is_from_gmsh) mesh.fail(0, "this mesh names no boundaries", "Export it with its boundary conditions.");
  mesh.fail(
      0, "no face of this mesh is in a physical group, so it has no boundaries to give conditions to",
      mesh.groups.empty()
          ? "In Gmsh, put each boundary in a Physical Curve or Surface, and the domain in a Physical Surface or Volume."
          : "It names groups that are empty, which is what Mesh.SaveAll (-save_all) does in format 2.2. Save it "
            "without "
            "that, or in format 4.1.");
}

constexpr const char* embed_it = "To make it a boundary, embed it in the domain, as with  Curve{5} In Surface{1};";

/// For each group of the mesh, the place of its name among the conditions, or -1.
std::vector<int> conditions_of_groups(const Mesh& mesh, const Topology& topology,
                                      const std::vector<std::string>& conditions) {
  std::set<std::string> exposed;
  for (const OpenFace& face : topology.open_faces()) {
    for (const int group : face.groups) exposed.insert(mesh.groups[group].name);
  }
  for (const InnerFace& face : topology.inner_faces()) exposed.insert(mesh.groups[face.group].name);
  if (!conditions.empty()) check_some_face_has_a_group(mesh);
  std::vector<int> result(mesh.groups.size(), -1);
  for (int condition = 0; condition < static_cast<int>(conditions.size()); ++condition) {
    const std::string& name = conditions[condition];
    // PyFR's cases spell a mesh's names in lower case.
    const auto loose = std::find_if(exposed.begin(), exposed.end(), [&](const std::string& known) {
      return ::strcasecmp(known.c_str(), name.c_str()) == 0;
    });
    if (loose == exposed.end()) {
      if (std::any_of(mesh.groups.begin(), mesh.groups.end(),
                      [&](const FaceGroup& group) { return group.name == name && !group.faces.empty(); })) {
        throw BoundaryError(mesh, condition,
                            fmt::format("the mesh has no boundary \"{}\": that group touches no element's face", name),
                            embed_it);
      }
      throw BoundaryError(mesh, condition, fmt::format("the mesh has no boundary \"{}\"", name),
                          suggest_name(name, {exposed.begin(), exposed.end()}));
    }
    const std::string& meant = exposed.count(name) > 0 ? name : *loose;
    for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
      if (mesh.groups[group].name != meant) continue;
      if (result[group] >= 0)
        throw BoundaryError(mesh, condition, "this boundary has a condition already", "Keep one of the two.");
      result[group] = condition;
    }
  }
  return result;
}

template <class Face>
std::string place_of(const Mesh& mesh, const Face& face) {
  return format_point(mesh.centre(mesh.face_nodes(face.cell, face.face)), mesh.dim);
}

void assign_conditions(Mesh& mesh, Topology& topology, const std::vector<std::string>& conditions) {
  const std::vector<int> condition_of = conditions_of_groups(mesh, topology, conditions);
  const auto is_new = [&](const auto& face, int condition) {
    const int earlier = topology.across(face).boundary;
    if (condition < 0 || condition == earlier) return false;
    if (earlier < 0) return true;
    throw BoundaryError(mesh, condition,
                        fmt::format("the face at {} is also in \"{}\"", place_of(mesh, face), conditions[earlier]),
                        "Give each face one condition: remove one of the two, or part the groups in the mesh.");
  };
  for (const OpenFace& face : topology.open_faces()) {
    for (const int group : face.groups) {
      if (is_new(face, condition_of[group])) topology.across(face).boundary = condition_of[group];
    }
  }
  for (const InnerFace& face : topology.inner_faces()) {
    if (is_new(face, condition_of[face.group])) topology.cut(face, condition_of[face.group]);
  }
  for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
    if (condition_of[group] < 0 || topology.stray_faces()[group] == 0) continue;
    mesh.warnings.push_back(
        fmt::format("a part of \"{}\" touches no element's face, so the solution does not feel it. {}",
                    mesh.groups[group].name, embed_it));
  }
}

}  // namespace

std::vector<Neighbours> connect(Mesh& mesh, const std::vector<std::string>& boundaries,
                                const std::vector<FaceSet>& inner) {
  Topology topology(mesh, inner);
  assign_conditions(mesh, topology, boundaries);
  join_periodic_faces(mesh, topology);
  for (const OpenFace& face : topology.open_faces()) {
    if (topology.is_settled(face)) continue;
    if (face.groups.empty()) {
      check_some_face_has_a_group(mesh);
      const std::string which =
          fmt::format("the boundary face at {} of element {}", place_of(mesh, face), mesh.cells[face.cell].tag);
      if (!mesh.is_from_gmsh) {
        mesh.fail(mesh.cells[face.cell].line, which + " is in no named boundary",
                  "Export the mesh with all its boundaries. If the face should be inside the domain, the elements on "
                  "its two sides must match.");
      }
      mesh.fail(mesh.cells[face.cell].line, which + " is in no physical group",
                "Put it in a Physical Curve or Surface: a condition needs that, and so does $Periodic in format 2.2. "
                "If the face should be inside the domain, merge the duplicate nodes there with Coherence.");
    }
    const std::string& name = mesh.groups[face.groups[0]].name;
    throw BoundaryError(mesh, -1, fmt::format("the mesh has a boundary \"{}\" with no condition", name), "Add one.",
                        name);
  }
  return topology.release();
}

}  // namespace yoke::mesh
