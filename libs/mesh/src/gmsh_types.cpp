#include "gmsh_types.hpp"

#include <map>

namespace yoke::mesh {
namespace {

struct GmshListing {
  int complete;
  int incomplete;
  Shape shape;
  int order;
  std::string_view digits;
};

constexpr GmshListing gmsh_listings[] = {
#include "gmsh_types.inc"
};

}  // namespace

const ElementType* find_gmsh_type(int number) {
  thread_local std::map<int, ElementType> made;
  if (const auto found = made.find(number); found != made.end()) return &found->second;
  for (const auto& [complete, incomplete, shape, order, digits] : gmsh_listings) {
    if (number != complete && number != incomplete) continue;
    const int count = number == complete ? static_cast<int>(digits.size() / 3) : nodes_on_edges(shape, order);
    return &made.try_emplace(number, shape, order, digits, count).first->second;
  }
  return nullptr;
}

}  // namespace yoke::mesh
