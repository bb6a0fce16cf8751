#include "scheme/positions.hpp"

namespace yoke::fr {

std::vector<double> corner_positions(const Partition& part, const Block& block) {
  std::vector<double> coordinates;
  for (int element = block.first; element < block.first + block.count; ++element) {
    for (std::size_t corner = 0; corner < info(block.shape).corners.size(); ++corner) {
      std::copy_n(part.elements[element].corners[corner].begin(), part.dim, std::back_inserter(coordinates));
    }
  }
  return coordinates;
}

std::vector<double> corner_weights(const Block& block) {
  return TabulatedPoints(block.shape, 1, block.sample_points()).values.entries;
}

std::vector<double> sampled_offsets(const Partition& part, const Block& block) {
  if (block.high_order_count == 0) return {};
  const TabulatedPoints samples(block.shape, part.geometric_order, block.sample_points());
  std::vector<double> offsets;
  for (int index = 0; index < block.count; ++index) {
    if (block.high_order[index] < 0) continue;
    const ElementMap map = part.map(block.first + index);
    for (int sample = 0; sample < samples.size(); ++sample)
      std::copy_n(map.offset(samples, sample).begin(), part.dim, std::back_inserter(offsets));
  }
  return offsets;
}

}  // namespace yoke::fr
