#include <yoke/fr/sampling/sample_points.hpp>

namespace yoke::fr {

SamplePoints::Pattern SamplePoints::add_pattern(int block, const std::vector<Point>& reference_points) {
  const ReferenceElement& element = scheme.blocks[block].reference;
  std::vector<double>& basis = blocks[block].basis;
  const auto first_row = static_cast<int>(basis.size() / element.point_count());
  const Matrix rows = element.basis.at(reference_points);
  basis.insert(basis.end(), rows.entries.begin(), rows.entries.end());
  return {block, first_row, TabulatedPoints(element.shape, scheme.part.geometric_order, reference_points)};
}

std::int64_t SamplePoints::visit(int element, const Pattern& pattern) {
  const std::int64_t first = size();
  blocks[pattern.block].visits.push_back(
      {element - scheme.blocks[pattern.block].first, pattern.first_row, pattern.geometry.size(), first});
  const ElementMap map = scheme.part.map(element);
  for (int sample = 0; sample < pattern.geometry.size(); ++sample)
    positions.push_back(map.position(pattern.geometry, sample));
  return first;
}

}  // namespace yoke::fr
