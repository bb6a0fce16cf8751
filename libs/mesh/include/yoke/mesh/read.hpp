#pragma once

#include <filesystem>
#include <string_view>
#include <yoke/mesh/gmsh.hpp>

// All of these throw InputError.
namespace yoke::mesh {

/// A Gmsh, SU2 or CGNS file, which it tells apart by their contents. The first two may be compressed.
Mesh read_mesh(const std::filesystem::path& path);

/// `file` names it in errors.
Mesh parse_su2(const std::string& file, std::string_view contents);
/// The unstructured zones of the first base, in ADF or HDF5. Zones are joined where their nodes coincide.
Mesh read_cgns(const std::filesystem::path& path);

}  // namespace yoke::mesh
