#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/mesh.hpp>

// For a mesh that is not yet connected.
namespace yoke::mesh {

/// Multiplies every length by a positive factor.
void scale(Mesh& mesh, double factor);

struct Extrusion {
  int cells = 1;
  double length = 1;
  bool periodic = true;  ///< Otherwise the two ends are the boundaries z-lower and z-upper.
};

/// Makes hexes of a 2D mesh's quads and prisms of its triangles, from z = 0 on. Throws InputError for an inverted one.
/// Each of several ranks makes a slice, also of a mesh that rank 0 holds whole. Collective.
Mesh extrude(Mesh flat, const Extrusion& extrusion, const Communicator& ranks = {});

}  // namespace yoke::mesh
