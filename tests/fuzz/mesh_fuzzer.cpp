#include <cstdint>
#include <set>
#include <yoke/mesh/connect.hpp>
#include <yoke/mesh/read.hpp>
#include <yoke/mesh/validity.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace yoke;
  // These groups of the seeds get a condition, and all other faces must be periodic.
  static const std::set<std::string> walls = {"back", "floor", "front", "inlet", "lid", "outlet", "wall"};
  try {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    mesh::Mesh parsed =
        size > 0 && text[0] == 'N' ? mesh::parse_su2("fuzz.su2", text) : mesh::parse_gmsh("fuzz.msh", text);
    mesh::orient_and_check_cells(parsed, 1);
    std::vector<std::string> boundaries;
    for (const mesh::FaceGroup& group : parsed.groups) {
      if (walls.count(group.name) > 0) boundaries.push_back(group.name);
    }
    mesh::connect(parsed, boundaries);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // A refusal is a right answer.
  }
  return 0;
}
