#include "cgns_types.hpp"

#include <algorithm>
#include <map>

namespace yoke::mesh {
namespace {

struct CgnsListing {
  Shape shape;
  int order;
  std::string_view digits;
};

constexpr CgnsListing cgns_listings[] = {
#include "cgns_orders.inc"
};

/// For each shape, the numbers of its types and their counts of nodes.
const std::map<Shape, std::map<std::int64_t, int>> cgns_node_counts = {
    {Shape::Line, {{3, 2}, {4, 3}, {24, 4}, {40, 5}}},
    {Shape::Triangle, {{5, 3}, {6, 6}, {25, 9}, {26, 10}, {41, 12}, {42, 15}}},
    {Shape::Quad, {{7, 4}, {8, 8}, {9, 9}, {27, 12}, {28, 16}, {43, 16}, {44, 25}}},
    {Shape::Tetrahedron, {{10, 4}, {11, 10}, {29, 16}, {30, 20}, {45, 22}, {46, 34}, {47, 35}}},
    {Shape::Pyramid, {{12, 5}, {21, 13}, {13, 14}, {31, 21}, {32, 29}, {33, 30}, {48, 29}, {49, 50}, {50, 55}}},
    {Shape::Prism, {{14, 6}, {15, 15}, {16, 18}, {34, 24}, {35, 38}, {36, 40}, {51, 33}, {52, 66}, {53, 75}}},
    {Shape::Hex, {{17, 8}, {18, 20}, {19, 27}, {37, 32}, {38, 56}, {39, 64}, {54, 44}, {55, 98}, {56, 125}}}};

}  // namespace

const ElementType* find_cgns_type(std::int64_t number) {
  thread_local std::map<std::int64_t, ElementType> made;
  if (const auto found = made.find(number); found != made.end()) return &found->second;
  // The cubic types came after the first ones, and the quartic ones after those.
  const int least_order = number >= 40 ? 4 : number >= 24 ? 3 : 1;
  for (const auto& [shape, order, digits] : cgns_listings) {
    const auto count = cgns_node_counts.at(shape).find(number);
    if (count == cgns_node_counts.at(shape).end() || order < least_order ||
        static_cast<int>(digits.size()) < 3 * count->second)
      continue;
    return &made.try_emplace(number, shape, order, digits, count->second).first->second;
  }
  return nullptr;
}

}  // namespace yoke::mesh
