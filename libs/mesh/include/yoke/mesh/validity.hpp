#pragma once

#include <yoke/mesh/mesh.hpp>

namespace yoke::mesh {

/// Turns round each region whose elements all run clockwise, as they do in a Gmsh surface that faces -z.
/// Then refuses an element that is inverted at a corner or at a solution point.
void orient_and_check_cells(Mesh& mesh, int order);

}  // namespace yoke::mesh
