#include "survey/site_set.hpp"

namespace yoke::flow {

SiteSet::Pattern SiteSet::add_pattern(int block, const std::vector<Point>& reference_points) {
  const ReferenceElement& element = scheme.blocks[block].reference;
  std::vector<double>& basis = blocks[block].basis;
  const auto first_row = static_cast<int>(basis.size() / element.point_count());
  const Matrix rows = element.basis.at(reference_points);
  basis.insert(basis.end(), rows.entries.begin(), rows.entries.end());
  return {block, first_row, Sites(element.shape, scheme.part.geometric_order, reference_points)};
}

std::int64_t SiteSet::visit(int element, const Pattern& pattern) {
  const std::int64_t first = size();
  blocks[pattern.block].visits.push_back(
      {element - scheme.blocks[pattern.block].first, pattern.first_row, pattern.geometry.size(), first});
  const ElementMap map = scheme.part.map(element);
  for (int site = 0; site < pattern.geometry.size(); ++site) positions.push_back(map.position(pattern.geometry, site));
  return first;
}

}  // namespace yoke::flow
