#include "deck/axis_checks.hpp"

#include <yoke/mesh/periodic_motions.hpp>

namespace yoke::fr {
namespace {

/// Meshers leave nodes off the axis by their round-off.
double tolerance_in(const Element& element) {
  double radius = 0;
  for (std::size_t k = 0; k < info(element.shape).corners.size(); ++k)
    radius = std::max(radius, std::abs(element.corners[k][1]));
  return 1e-5 * radius;
}

void check_side(const Value& mesh, const Element& element) {
  for (std::size_t k = 0; k < info(element.shape).corners.size(); ++k) {
    if (element.corners[k][1] >= -tolerance_in(element)) continue;
    mesh.fail("this has a node below the axis, at " + format_point(element.corners[k], 2),
              "In an axisymmetric flow x is the axis and y the radius. Mesh only the half where y is 0 or more.");
  }
}

void check_type(const Value& entry, bool is_axis, const Element& element, int face) {
  const auto& corners = info(element.shape).faces[face].corners;
  const Point &a = element.corners[corners[0]], &b = element.corners[corners[1]];
  if (is_axis == (std::max(a[1], b[1]) <= tolerance_in(element))) return;
  const std::string place = format_point(0.5 * (a + b), 2);
  if (is_axis)
    entry.fail("this is not on the axis y = 0 at " + place, "Give that part a boundary and a type of its own.");
  entry.fail("this lies on the axis at " + place, "Give the part on the axis  type: axis");
}

}  // namespace

void check_axisymmetric_mesh(const Value& options, const Discretisation& scheme, const Communicator& ranks) {
  const std::vector<Motion> motions = periodic_motions(scheme.part, ranks);
  const std::vector<Value> entries = options["boundaries"].items();
  ranks.together([&] {
    for (const Element& element : scheme.part.elements) check_side(options["mesh"], element);
    for (const Motion& motion : motions) {
      if (motion.turns() || std::abs(motion.shift[1]) > 1e-6 * std::abs(motion.shift[0]))
        options["mesh"].fail("an axisymmetric flow can be periodic only along its axis, x", "Remove the other pairs.");
    }
    for (const BoundaryFace& face : scheme.faces.boundary_faces) {
      check_type(entries[face.boundary], scheme.settings.boundaries[face.boundary].role == Role::BoundaryAxis,
                 scheme.part.elements[face.element], face.face);
    }
  });
}

}  // namespace yoke::fr
