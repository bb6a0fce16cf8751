#pragma once

#include <cstdint>
#include <yoke/host_device.hpp>

namespace yoke::linear {

/// A random order of 0 to count - 1 that takes no memory. It scrambles the bits of a position one-to-one, and does so
/// again while the result is out of range.
class Shuffle {
 public:
  Shuffle(std::int64_t count, std::uint32_t seed)
      : count_(static_cast<std::uint32_t>(count)), key_(seed * 0x9E3779B9U) {
    int bits = 1;
    while ((std::int64_t{1} << bits) < count) ++bits;
    mask_ = static_cast<std::uint32_t>((std::int64_t{1} << bits) - 1);
    shift_ = (bits + 1) / 2;
  }

  YOKE_HOST_DEVICE std::uint32_t operator()(std::int64_t position) const {
    auto x = static_cast<std::uint32_t>(position);
    do {
      x = mix(mix(mix(x, key_), key_ >> 11U), key_ >> 21U);
    } while (x >= count_);
    return x;
  }

 private:
  YOKE_HOST_DEVICE std::uint32_t mix(std::uint32_t x, std::uint32_t key) const {
    x = (x * 0x2C1B3C6DU + key) & mask_;
    return x ^ (x >> shift_);
  }

  std::uint32_t count_;
  std::uint32_t key_;
  std::uint32_t mask_ = 0;
  int shift_ = 0;
};

}  // namespace yoke::linear
