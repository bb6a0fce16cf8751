#pragma once

#include <yoke/exchange.hpp>
#include <yoke/mesh/face_halo.hpp>

namespace yoke::mesh {

/// Plans the messages between ranks for a buffer whose records have `width` entries each. Collective.
template <class T>
NeighbourExchange plan_exchange(const Backend& backend, const DeviceArray<T>& buffer, std::size_t width,
                                const std::vector<HaloRange>& sends, const std::vector<HaloRange>& receives) {
  const auto messages = [&](const std::vector<HaloRange>& ranges) {
    std::vector<Message> all;
    all.reserve(ranges.size());
    for (const HaloRange& range : ranges)
      all.emplace_back(range.rank, buffer, range.first * width, range.count * width);
    return all;
  };
  return {backend, messages(sends), messages(receives)};
}

}  // namespace yoke::mesh
