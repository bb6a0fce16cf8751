#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <yoke/communicator.hpp>

namespace yoke {

/// A sum of a hash of each value with its place, so that ranks and threads may add any share of them in any order.
/// Checkpoints store it: the formula is a part of their format.
class Checksum {
 public:
  template <class T>
  void add(std::uint64_t place, T value) {
    static_assert(sizeof(T) <= sizeof(std::uint64_t));
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof(T));
    // The finaliser of SplitMix64 (Steele, Lea and Flood, OOPSLA 2014).
    bits ^= (place + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    sum_ += bits ^ bits >> 31;
  }

  void add(const Checksum& other) { sum_ += other.sum_; }
  /// That of all ranks' values, as sixteen hexadecimal digits. Collective.
  std::string total(const Communicator& ranks) const;

 private:
  std::uint64_t sum_ = 0;
};

}  // namespace yoke
