#include <yoke/file.hpp>
#include <yoke/mesh/read.hpp>

namespace yoke::mesh {

#ifndef YOKE_HAS_CGNS
Mesh read_cgns(const std::filesystem::path& path) {
  throw InputError({path.string()}, "this Yoke was built without the CGNS library",
                   "Install it, as Debian's libcgns-dev, and build Yoke again.");
}
#endif

Mesh read_mesh(const std::filesystem::path& path) {
  std::string contents = read_file(path);
  if (contents.rfind("\x89HDF", 0) == 0 || contents.substr(0, 32).find("ADF Database") != std::string::npos) {
    std::string().swap(contents);
    return read_cgns(path);
  }
  // SU2 starts with a comment, or with NDIME or NZONE.
  const std::size_t first = contents.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  const bool is_su2 = first != std::string::npos && (contents[first] == '%' || contents[first] == 'N');
  return is_su2 ? parse_su2(path.string(), contents) : parse_gmsh(path.string(), contents);
}

}  // namespace yoke::mesh
