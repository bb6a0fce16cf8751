#include "scheme/positions.hpp"

namespace yoke::flow {

std::vector<double> corner_positions(const MeshPart& part, const Block& block) {
  std::vector<double> coordinates;
  for (int element = block.first; element < block.first + block.count; ++element) {
    for (std::size_t corner = 0; corner < info(block.shape).corners.size(); ++corner) {
      std::copy_n(part.elements[element].corners[corner].begin(), part.dim, std::back_inserter(coordinates));
    }
  }
  return coordinates;
}

std::vector<double> corner_weights(const Block& block) {
  return Sites(block.shape, 1, block.sample_points()).values.entries;
}

std::vector<double> sampled_bulges(const MeshPart& part, const Block& block) {
  if (block.bulged_count == 0) return {};
  const Sites sites(block.shape, part.geometric_order, block.sample_points());
  std::vector<double> offsets;
  for (int index = 0; index < block.count; ++index) {
    if (block.bulged[index] < 0) continue;
    const ElementMap map = part.map(block.first + index);
    for (int site = 0; site < sites.size(); ++site)
      std::copy_n(map.bulge(sites, site).begin(), part.dim, std::back_inserter(offsets));
  }
  return offsets;
}

}  // namespace yoke::flow
