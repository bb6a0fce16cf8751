#include <yoke/error.hpp>

#include "convert/convert.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace yoke::flow::pyfr;
  const std::vector<MeshOutline::Boundary> boundaries = {{"floor", 1, true}, {"Lid", 2, false}, {"ends", 3, false}};
  const MeshOutline meshes[] = {{"/channel.msh", 2, {"quad", "tri"}, boundaries},
                                {"/duct.msh", 3, {"hex"}, boundaries}};
  for (const MeshOutline& mesh : meshes) {
    try {
      convert(parse_ini("case.ini", {reinterpret_cast<const char*>(data), size}), mesh);
    } catch (const yoke::InputError&) {  // NOLINT(bugprone-empty-catch)
      // A refusal is a right answer.
    }
  }
  return 0;
}
