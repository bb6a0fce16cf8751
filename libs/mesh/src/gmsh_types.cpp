#include "gmsh_types.hpp"

#include <map>
#include <string_view>

namespace yoke::mesh {
namespace {

struct Listed {
  int number;
  Shape shape;
  int order;
  std::string_view digits;  ///< Three for each of Gmsh's nodes: its place in the lattice.
};

constexpr Listed listed_types[] = {
#include "gmsh_types.inc"
};

std::vector<int> gmsh_numbers(const Listed& type, int order) {
  std::vector<int> numbers;
  for (const LatticeIndex& index : lattice(type.shape, order)) {
    std::size_t at = 0;
    const auto matches = [&](int axis) { return type.digits[at + axis] - '0' == index[axis] * type.order / order; };
    while (!(matches(0) && matches(1) && matches(2))) at += 3;
    numbers.push_back(static_cast<int>(at / 3));
  }
  return numbers;
}

}  // namespace

const GmshType* find_gmsh_type(int number) {
  static const std::map<int, GmshType> types = [] {
    std::map<int, GmshType> all;
    for (const Listed& type : listed_types)
      all[type.number] = {type.shape, type.order, gmsh_numbers(type, type.order), gmsh_numbers(type, 1)};
    return all;
  }();
  const auto found = types.find(number);
  return found == types.end() ? nullptr : &found->second;
}

}  // namespace yoke::mesh
