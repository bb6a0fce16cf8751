#include <yoke/mesh/read.hpp>

namespace yoke::mesh {

Mesh read_cgns(const std::filesystem::path& path) {
  throw InputError({path.string()}, "this Yoke was built without the CGNS library",
                   "Install it, as Debian's libcgns-dev, and build Yoke again.");
}

}  // namespace yoke::mesh
