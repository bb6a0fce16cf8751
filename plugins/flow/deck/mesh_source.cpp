#include "deck/mesh_source.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <yoke/file.hpp>
#include <yoke/format.hpp>

#include "deck/case.hpp"
#include "deck/inputs.hpp"
#include "mesh/box.hpp"
#include "mesh/gmsh.hpp"

namespace yoke::flow {
namespace {

/// What rank 0 holds for each element at the peak of set-up.
constexpr double set_up_bytes_per_element = 900;

void check_size(const Value& cells) {
  double elements = 1;
  for (const Value& count : cells.items()) elements *= count.number();
  if (elements > max_elements) {
    cells.fail(fmt::format("that is {:.0f} elements, and the limit is {}", elements, max_elements),
               "Use fewer, at a higher order.");
  }
  const double memory = static_cast<double>(::sysconf(_SC_PHYS_PAGES)) * static_cast<double>(::sysconf(_SC_PAGESIZE));
  if (elements * set_up_bytes_per_element > memory) {
    throw RunError(fmt::format("not enough memory on rank 0's host: setting up {:.0f} elements needs {}, and it has {}",
                               elements, format_bytes(elements * set_up_bytes_per_element), format_bytes(memory)),
                   "Use fewer elements at a higher order, or a node with more memory.");
  }
}

Point read_corner(const Value& box, const char* key, double fallback, int dim, Scope& scope) {
  Point corner = {{fallback, fallback, fallback}};
  if (!box.has(key)) return corner;
  const std::vector<Value> coordinates = box[key].items();
  if (static_cast<int>(coordinates.size()) != dim) {
    box[key].fail(fmt::format("\"cells\" has {} entries", dim), "Give one coordinate for each.");
  }
  for (int axis = 0; axis < dim; ++axis) corner[axis] = scope.constant(coordinates[axis]);
  return corner;
}

Box read_box(const Value& options, int dim, Scope& scope) {
  check_size(options["cells"]);
  Box box{
      dim, {1, 1, 1}, read_corner(options, "lower", 0, dim, scope), read_corner(options, "upper", 1, dim, scope), {}};
  for (int axis = 0; axis < dim; ++axis) {
    box.cells[axis] = static_cast<int>(options["cells"].items()[axis].integer());
    if (box.lower[axis] >= box.upper[axis]) {
      options.fail(fmt::format("the box runs from {} to {} along {}", box.lower[axis], box.upper[axis], "xyz"[axis]),
                   R"(Make "upper" greater than "lower".)");
    }
  }
  for (const Value& name : options["periodic"].items()) {
    const int axis = name.text()[0] - 'x';
    if (axis >= dim) name.fail("the box is two-dimensional", "Remove z, or give \"cells\" a third entry.");
    box.periodic[axis] = true;
  }
  return box;
}

void move_nodes(const Value& map, Scope& scope, Mesh& mesh) {
  if (mesh.dim == 2 && map["z"].text() != "z") map["z"].fail("the box is two-dimensional", "Remove this key.");
  const Program program = scope.compile({map["x"], map["y"], map["z"]}, InputTime);
  for (Point& node : mesh.nodes) {
    const Point from = node;
    evaluate(program.code.data(), from.data(), node.data());
    if (!std::isfinite(length(node))) {
      map.fail("it is not finite at " + format_point(from, mesh.dim), "Define it on the whole box.");
    }
  }
}

}  // namespace

Mesh read_mesh(const Value& options) {
  const Value source = options["mesh"];
  if (source.has("file") == source.has("box")) {
    source.fail("give either a file or a box",
                "For example:  mesh: {file: wing.msh}  or  mesh: {box: {cells: [8, 8]}}");
  }
  if (source.has("file")) {
    const std::filesystem::path path = source["file"].path();
    if (::access(path.c_str(), F_OK) != 0) {
      source["file"].fail("there is no file " + path.string(), "Check the path: it is relative to the deck's folder.");
    }
    return parse_gmsh(path.string(), read_file(path));
  }
  const int dim = static_cast<int>(source["box"]["cells"].items().size());
  Scope scope = make_scope(options, dim);
  Mesh mesh = make_box(read_box(source["box"], dim, scope));
  mesh.source = source["box"].location();
  move_nodes(source["box"]["map"], scope, mesh);
  return mesh;
}

}  // namespace yoke::flow
