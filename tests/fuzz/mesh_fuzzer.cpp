#include <cstdint>
#include <set>

#include "deck/node.hpp"
#include "mesh/connect.hpp"
#include "mesh/gmsh.hpp"
#include "mesh/validity.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace yoke;
  // These groups of the seeds get a condition, and all other faces must be periodic.
  static const std::set<std::string> walls = {"back", "floor", "front", "inlet", "lid", "outlet", "wall"};
  try {
    flow::Mesh mesh = flow::parse_gmsh("fuzz.msh", {reinterpret_cast<const char*>(data), size});
    flow::orient_and_check_cells(mesh, 1);
    const auto boundaries = std::make_shared<DeckNode>();
    for (const flow::FaceGroup& group : mesh.groups) {
      if (walls.count(group.name) > 0) boundaries->children.push_back(boundaries->blank_child(group.name));
    }
    flow::connect(mesh, Value(boundaries));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // A refusal is a right answer.
  }
  return 0;
}
