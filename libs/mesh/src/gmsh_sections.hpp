#pragma once

#include "mesh_builder.hpp"
#include "msh_cursor.hpp"
#include "share.hpp"

namespace yoke::mesh {

/// Reads a Gmsh file to its end, with a rank's share of the nodes and elements. Only in binary 4.x may that be less
/// than all.
void read_gmsh_sections(MshCursor& in, MeshBuilder& contents, const SliceOf& slice_of);

[[noreturn]] void refuse_gmsh_without_cells(const MshCursor& in);

}  // namespace yoke::mesh
