#pragma once

#include <string_view>
#include <yoke/mesh/mesh.hpp>

namespace yoke::mesh {

/// Parses a Gmsh file of format 2.2 or 4.1, text or binary. `file` names it in errors. Throws InputError.
Mesh parse_gmsh(const std::string& file, std::string_view contents);

}  // namespace yoke::mesh
