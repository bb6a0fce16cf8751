#include "mesh/connect.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <set>

#include "mesh/periodic.hpp"

namespace yoke::flow {
namespace {

/// For each group of the mesh, the place of its condition in the deck, or -1.
std::vector<int> conditions_of_groups(const Mesh& mesh, const Topology& topology,
                                      const std::vector<Value>& conditions) {
  std::set<std::string> exposed;
  for (const OpenFace& face : topology.open_faces()) {
    for (const int group : face.groups) exposed.insert(mesh.groups[group].name);
  }
  std::vector<int> result(mesh.groups.size(), -1);
  for (int condition = 0; condition < static_cast<int>(conditions.size()); ++condition) {
    const std::string& name = conditions[condition].key();
    // PyFR's cases spell a mesh's names in lower case.
    const auto loose = std::find_if(exposed.begin(), exposed.end(), [&](const std::string& known) {
      return ::strcasecmp(known.c_str(), name.c_str()) == 0;
    });
    if (loose == exposed.end()) {
      conditions[condition].fail(fmt::format("the mesh has no boundary \"{}\"", name),
                                 suggest_name(name, {exposed.begin(), exposed.end()}));
    }
    const std::string& meant = exposed.count(name) > 0 ? name : *loose;
    for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
      if (mesh.groups[group].name != meant) continue;
      if (result[group] >= 0)
        conditions[condition].fail("this boundary has a condition already", "Keep one of the two.");
      result[group] = condition;
    }
  }
  return result;
}

std::string place_of(const Mesh& mesh, const OpenFace& face) {
  return format_point(mesh.centre(mesh.face_nodes(face.cell, face.face)), mesh.dim);
}

void assign_conditions(const Mesh& mesh, Topology& topology, const std::vector<Value>& conditions) {
  const std::vector<int> condition_of = conditions_of_groups(mesh, topology, conditions);
  for (const OpenFace& face : topology.open_faces()) {
    int& boundary = topology.across(face).boundary;
    for (const int group : face.groups) {
      if (condition_of[group] < 0 || condition_of[group] == boundary) continue;
      if (boundary >= 0) {
        conditions[condition_of[group]].fail(
            fmt::format("the face at {} is also in \"{}\"", place_of(mesh, face), conditions[boundary].key()),
            "Give each face one condition: remove one of the two, or part the groups in the mesh.");
      }
      boundary = condition_of[group];
    }
  }
}

}  // namespace

std::vector<Neighbours> connect(Mesh& mesh, const Value& boundaries) {
  Topology topology(mesh);
  assign_conditions(mesh, topology, boundaries.items());
  join_periodic_faces(mesh, topology);
  for (const OpenFace& face : topology.open_faces()) {
    if (topology.is_settled(face)) continue;
    if (face.groups.empty()) {
      mesh.fail(mesh.cells[face.cell].line,
                fmt::format("the boundary face at {} of element {} is in no physical group", place_of(mesh, face),
                            mesh.cells[face.cell].tag),
                "Put it in a Physical Curve or Surface: a condition needs that, and so does $Periodic in format 2.2. "
                "If the face should be inside the domain, merge the duplicate nodes there with Coherence.");
    }
    const std::string& name = mesh.groups[face.groups[0]].name;
    boundaries.fail(fmt::format("the mesh has a boundary \"{}\" with no condition", name),
                    fmt::format("Add one, for example:  {}: {{type: slip-wall}}", name));
  }
  return topology.release();
}

}  // namespace yoke::flow
