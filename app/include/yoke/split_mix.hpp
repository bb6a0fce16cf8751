#pragma once

#include <cstdint>
#include <yoke/host_device.hpp>

// SplitMix64 (Steele, Lea and Flood, OOPSLA 2014). Checkpoints' checksums and decks' random numbers depend on its bits.
namespace yoke {

inline constexpr std::uint64_t split_mix_increment = 0x9e3779b97f4a7c15U;

YOKE_HOST_DEVICE constexpr std::uint64_t split_mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31U;
}

/// Folds a whole number into a key.
YOKE_HOST_DEVICE constexpr std::uint64_t folded(std::uint64_t key, std::int64_t number) {
  return split_mix(key + static_cast<std::uint64_t>(number) + split_mix_increment);
}

YOKE_HOST_DEVICE constexpr double unit_interval(std::uint64_t key) { return static_cast<double>(key >> 11U) * 0x1p-53; }

}  // namespace yoke
