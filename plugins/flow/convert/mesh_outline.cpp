#include "convert/mesh_outline.hpp"

#include <yoke/file.hpp>
#include <yoke/mesh/gmsh.hpp>
#include <yoke/mesh/periodic.hpp>

namespace yoke::flow::pyfr {
namespace {

using namespace mesh;

const std::map<Shape, std::string> shape_names = {{Shape::Hex, "hex"},         {Shape::Prism, "pri"},
                                                  {Shape::Pyramid, "pyr"},     {Shape::Quad, "quad"},
                                                  {Shape::Tetrahedron, "tet"}, {Shape::Triangle, "tri"}};

/// Settles the faces as a run would, to see which are left over.
std::vector<MeshOutline::Boundary> find_boundaries(Mesh& mesh, const Ini& ini) {
  Topology topology(mesh);
  std::map<int, bool> has_condition;
  for (const OpenFace& face : topology.open_faces()) {
    for (const int group : face.groups) {
      const std::string& name = mesh.groups[group].name;
      if (starts_with(lower_case(name), "periodic")) continue;
      if (has_condition.count(group) == 0) has_condition[group] = ini.find(condition_section(ini, name)) != nullptr;
      if (has_condition[group]) topology.across(face).boundary = 0;
    }
  }
  join_periodic_faces(mesh, topology);

  std::map<int, bool> is_left_over;
  for (const auto& [group, has] : has_condition) is_left_over[group] = false;
  for (const OpenFace& face : topology.open_faces()) {
    if (topology.is_settled(face)) continue;
    if (face.groups.empty()) {
      mesh.fail(mesh.cells[face.cell].line, mesh.describe(face.cell) + " has a boundary face in no physical group",
                "Put it in a Physical Curve or Surface.");
    }
    is_left_over[face.groups[0]] = true;
  }
  std::vector<MeshOutline::Boundary> boundaries;
  std::map<std::string, std::size_t> places;
  for (const auto& [group, left_over] : is_left_over) {
    const auto [place, is_new] = places.emplace(mesh.groups[group].name, boundaries.size());
    if (is_new) boundaries.push_back({mesh.groups[group].name, mesh.groups[group].line, false});
    boundaries[place->second].needs_condition |= left_over;
  }
  return boundaries;
}

}  // namespace

std::string condition_section(const Ini& ini, const std::string& boundary) {
  const std::string in_lower_case = "soln-bcs-" + lower_case(boundary);
  const std::string as_spelt = "soln-bcs-" + boundary;
  return ini.find(in_lower_case) == nullptr && ini.find(as_spelt) != nullptr ? as_spelt : in_lower_case;
}

MeshOutline outline_mesh(const std::filesystem::path& path, const Ini& ini) {
  if (path.extension() == ".pyfrm") {
    throw InputError({path}, "Yoke does not read PyFR's own meshes", "Give the Gmsh file that it was imported from.");
  }
  Mesh mesh = parse_gmsh(path, read_file(path));
  std::error_code error;
  MeshOutline outline{std::filesystem::canonical(path, error), mesh.dim, {}, find_boundaries(mesh, ini)};
  if (error) throw InputError({path}, "a deck could not find this mesh again", "Give a file, not a pipe.");
  for (const Cell& cell : mesh.cells) outline.shapes.insert(shape_names.at(cell.shape));
  return outline;
}

}  // namespace yoke::flow::pyfr
