#pragma once

#ifdef __AVX__
#include <immintrin.h>
#endif

#include <cstring>
#include <type_traits>
#include <utility>
#include <yoke/fr/system/vector.hpp>

// A pack is as many numbers as one vector instruction of the processor takes. It stands in for `Real` in pointwise
// code, which then does several points at once. This is the only file that knows the instruction set.
namespace yoke::fr {

#if defined(__AVX512F__)
inline constexpr int pack_bytes = 64;
inline constexpr int vector_registers = 32;
#elif defined(__AVX__)
inline constexpr int pack_bytes = 32;
inline constexpr int vector_registers = 16;
#else
inline constexpr int pack_bytes = 16;
inline constexpr int vector_registers = 16;
#endif

template <class T, int Lanes = pack_bytes / sizeof(T)>
struct Pack {
  static constexpr int lanes = Lanes;
  using Native [[gnu::vector_size(Lanes * sizeof(T))]] = T;

  /// The outcome of a comparison, in each lane.
  struct Mask {
    decltype(Native{} < Native{}) bits;

    YOKE_INLINE friend Mask operator!(Mask a) { return {~a.bits}; }
    YOKE_INLINE friend Mask operator&&(Mask a, Mask b) { return {a.bits & b.bits}; }
    YOKE_INLINE friend Mask operator||(Mask a, Mask b) { return {a.bits | b.bits}; }
    YOKE_INLINE friend bool any_lane(Mask a) {
#if defined(__AVX512F__)
      return _mm512_test_epi32_mask(__m512i(a.bits), __m512i(a.bits)) != 0;
#elif defined(__AVX__)
      return _mm256_testz_si256(__m256i(a.bits), __m256i(a.bits)) == 0;
#else
      auto found = a.bits[0];
      for (int lane = 1; lane < Lanes; ++lane) found |= a.bits[lane];
      return found != 0;
#endif
    }
  };

  Native values;

  Pack() = default;
  // With the compiler's own, a few packs are copied by a call of memcpy, and cannot stay in registers.
  YOKE_INLINE Pack(const Pack& other) : values(other.values) {}  // NOLINT(modernize-use-equals-default)
  YOKE_INLINE Pack& operator=(const Pack& other) {               // NOLINT(modernize-use-equals-default,cert-oop54-cpp)
    values = other.values;
    return *this;
  }
  ~Pack() = default;
  YOKE_INLINE explicit Pack(Native native) : values(native) {}
  /// The same number in every lane.
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  YOKE_INLINE Pack(Number number) : values(static_cast<T>(number) - Native{}) {}  // NOLINT(google-explicit-constructor)

  /// From and to consecutive numbers, at any address.
  YOKE_INLINE static Pack load(const T* first, int count = Lanes) {
    Pack pack = 0;
    std::memcpy(&pack.values, first, count * sizeof(T));
    return pack;
  }
  YOKE_INLINE void store(T* first, int count = Lanes) const { std::memcpy(first, &values, count * sizeof(T)); }

  /// It lies in memory as its lanes do.
  YOKE_INLINE T* data() { return reinterpret_cast<T*>(&values); }

  YOKE_INLINE Pack& operator+=(Pack b) { return *this = *this + b; }
  YOKE_INLINE Pack& operator-=(Pack b) { return *this = *this - b; }
  YOKE_INLINE Pack& operator*=(Pack b) { return *this = *this * b; }
  YOKE_INLINE Pack& operator/=(Pack b) { return *this = *this / b; }
  YOKE_INLINE friend Pack operator-(Pack a) { return Pack(-a.values); }
  YOKE_INLINE friend Pack operator+(Pack a, Pack b) { return Pack(a.values + b.values); }
  YOKE_INLINE friend Pack operator-(Pack a, Pack b) { return Pack(a.values - b.values); }
  YOKE_INLINE friend Pack operator*(Pack a, Pack b) { return Pack(a.values * b.values); }
  YOKE_INLINE friend Pack operator/(Pack a, Pack b) { return Pack(a.values / b.values); }
  YOKE_INLINE friend Mask operator<(Pack a, Pack b) { return {a.values < b.values}; }
  YOKE_INLINE friend Mask operator<=(Pack a, Pack b) { return {a.values <= b.values}; }
  YOKE_INLINE friend Mask operator>(Pack a, Pack b) { return b < a; }
  YOKE_INLINE friend Mask operator>=(Pack a, Pack b) { return b <= a; }
  YOKE_INLINE friend Mask operator==(Pack a, Pack b) { return {a.values == b.values}; }
  YOKE_INLINE friend Mask operator!=(Pack a, Pack b) { return !(a == b); }

  YOKE_INLINE friend Pack select(Mask condition, Pack a, Pack b) { return Pack(condition.bits ? a.values : b.values); }
  YOKE_INLINE friend Pack abs(Pack a) { return select(a < 0, -a, a); }
  YOKE_INLINE friend Pack sqrt(Pack a) {
    alignas(Native) T roots[Lanes];
    a.store(roots);
    _Pragma("omp simd simdlen(Lanes)") for (int lane = 0; lane < Lanes; ++lane) roots[lane] = std::sqrt(roots[lane]);
    return load(roots);
  }
  YOKE_INLINE friend Pack log(Pack a) {
    return a.in_each_lane([](T x) { return std::log(x); });
  }

  template <class Function>
  YOKE_INLINE Pack in_each_lane(const Function& function) const {
    Pack result = *this;
    for (int lane = 0; lane < Lanes; ++lane) result.values[lane] = function(values[lane]);
    return result;
  }

  /// Lane i of pack j changes places with lane j of pack i.
  YOKE_INLINE static void transpose(Vector<Pack, Lanes>& packs) {
    _Pragma("GCC unroll 4") for (int width = 1; width < Lanes; width *= 2) {
      const Vector<Pack, Lanes> before = packs;
      _Pragma("GCC unroll 8") for (int i = 0; i < Lanes / 2; ++i) {
        packs[2 * i] = interleave<0>(before[i], before[i + Lanes / 2], std::make_index_sequence<Lanes>());
        packs[2 * i + 1] = interleave<Lanes / 2>(before[i], before[i + Lanes / 2], std::make_index_sequence<Lanes>());
      }
    }
  }

 private:
  template <int First, std::size_t... Lane>
  YOKE_INLINE static Pack interleave(Pack a, Pack b, std::index_sequence<Lane...> /*lanes*/) {
#ifdef __clang__
    return Pack(__builtin_shufflevector(a.values, b.values, (First + Lane / 2 + Lane % 2 * Lanes)...));
#else
    return Pack(__builtin_shuffle(a.values, b.values, decltype(Mask::bits){(First + Lane / 2 + Lane % 2 * Lanes)...}));
#endif
  }
};

template <class T, int Lanes>
struct LaneTypeOf<Pack<T, Lanes>> {
  using Type = T;
};

}  // namespace yoke::fr
