#pragma once

#include <filesystem>
#include <set>

#include "convert/ini.hpp"

namespace yoke::flow::pyfr {

/// All that a conversion needs of a mesh.
struct MeshOutline {
  struct Boundary {
    std::string name;
    std::int64_t line = 0;
    bool needs_condition = true;  ///< Not if $Periodic or other groups take care of its faces.
  };

  std::string path;  ///< Absolute.
  int dim = 0;
  std::set<std::string> shapes;      ///< By PyFR's names.
  std::vector<Boundary> boundaries;  ///< Without the groups that are periodic by name.
};

/// The name of the section with a boundary's condition. PyFR wants it in lower case.
std::string condition_section(const Ini& ini, const std::string& boundary);

/// Throws InputError.
MeshOutline outline_mesh(const std::filesystem::path& path, const Ini& ini);

}  // namespace yoke::flow::pyfr
