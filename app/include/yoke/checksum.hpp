#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <yoke/communicator.hpp>
#include <yoke/split_mix.hpp>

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
    sum_ += split_mix(bits ^ (place + 1) * split_mix_increment);
  }

  void add(const Checksum& other) { sum_ += other.sum_; }
  /// That of all ranks' values, as sixteen hexadecimal digits. Collective.
  std::string total(const Communicator& ranks) const;

 private:
  std::uint64_t sum_ = 0;
};

}  // namespace yoke
