#pragma once

#include <cmath>
#include <type_traits>
#include <yoke/host_device.hpp>

namespace yoke::fr {

// Pointwise code that is also to take packs of numbers calls these without `std::`, and branches with `select` and
// `any_lane`: see pack.hpp.
using std::abs;
using std::exp;
using std::log;
using std::pow;
using std::sqrt;
using yoke::inverse_sqrt;
using yoke::quick_inverse_sqrt;
using yoke::sqrt_of_ratio;

YOKE_INLINE bool any_lane(bool condition) { return condition; }

template <class T>
YOKE_INLINE T select(bool condition, T a, T b) {
  return condition ? a : b;
}

/// The type of a pack's lanes, or of a plain number.
template <class T>
struct LaneTypeOf {
  using Type = T;
};
template <class T>
using LaneType = typename LaneTypeOf<T>::Type;

/// A few numbers at one point: a state, a flux or a direction.
template <class T, int Size>
struct Vector {
  T entries[Size];

  YOKE_INLINE T& operator[](int i) { return entries[i]; }
  YOKE_INLINE const T& operator[](int i) const { return entries[i]; }

  YOKE_INLINE Vector& operator+=(const Vector& other) {
    YOKE_UNROLL for (int i = 0; i < Size; ++i) entries[i] += other[i];
    return *this;
  }
  YOKE_INLINE friend Vector operator+(Vector a, const Vector& b) { return a += b; }
  YOKE_INLINE friend Vector operator-(Vector a, const Vector& b) {
    YOKE_UNROLL for (int i = 0; i < Size; ++i) a[i] -= b[i];
    return a;
  }
  YOKE_INLINE friend Vector operator*(T scale, Vector a) {
    YOKE_UNROLL for (int i = 0; i < Size; ++i) a[i] *= scale;
    return a;
  }
  YOKE_INLINE friend Vector operator-(const Vector& a) { return T(-1) * a; }
  YOKE_INLINE friend Vector operator/(const Vector& a, T divisor) { return 1 / divisor * a; }
};

template <class T, int Size>
YOKE_INLINE T dot(const Vector<T, Size>& a, const Vector<T, Size>& b) {
  T sum = a[0] * b[0];
  YOKE_UNROLL for (int i = 1; i < Size; ++i) sum += a[i] * b[i];
  return sum;
}

template <class Condition, class T, int Size, class = std::enable_if_t<!std::is_same_v<Condition, bool>>>
YOKE_INLINE Vector<T, Size> select(Condition condition, Vector<T, Size> a, const Vector<T, Size>& b) {
  YOKE_UNROLL for (int i = 0; i < Size; ++i) a[i] = select(condition, a[i], b[i]);
  return a;
}

template <class T>
YOKE_INLINE T minimum(T a, T b) {
  return select(a < b, a, b);
}

template <class T>
YOKE_INLINE T maximum(T a, T b) {
  return select(a > b, a, b);
}

template <class T, int Size>
YOKE_INLINE T norm(const Vector<T, Size>& a) {
  return sqrt(dot(a, a));
}

/// `Count` entries from `First` on.
template <int First, int Count, class T, int Size>
YOKE_INLINE Vector<T, Count> segment(const Vector<T, Size>& whole) {
  static_assert(First >= 0 && First + Count <= Size, "this segment runs past the end of the vector");
  Vector<T, Count> part;
  YOKE_UNROLL for (int i = 0; i < Count; ++i) part[i] = whole[First + i];
  return part;
}

/// The entries of each in turn. A plain number counts as one entry.
template <class T, int A, int B>
YOKE_INLINE Vector<T, A + B> concatenate(const Vector<T, A>& a, const Vector<T, B>& b) {
  Vector<T, A + B> both;
  YOKE_UNROLL for (int i = 0; i < A; ++i) both[i] = a[i];
  YOKE_UNROLL for (int i = 0; i < B; ++i) both[A + i] = b[i];
  return both;
}
template <class T, int Size>
YOKE_INLINE Vector<T, Size + 1> concatenate(T a, const Vector<T, Size>& b) {
  return concatenate(Vector<T, 1>{a}, b);
}
template <class T, int Size>
YOKE_INLINE Vector<T, Size + 1> concatenate(const Vector<T, Size>& a, const T& b) {
  return concatenate(a, Vector<T, 1>{b});
}

/// Reads a vector whose entries lie `stride` apart.
template <class T, int Size, class Stored>
YOKE_INLINE Vector<T, Size> gather(const Stored* first, int stride) {
  Vector<T, Size> vector;
  YOKE_UNROLL for (int i = 0, at = 0; i < Size; ++i, at += stride) vector[i] = static_cast<T>(first[at]);
  return vector;
}

template <class T, int Size, class Stored>
YOKE_INLINE void scatter(const Vector<T, Size>& vector, Stored* first, int stride) {
  YOKE_UNROLL for (int i = 0, at = 0; i < Size; ++i, at += stride) first[at] = static_cast<Stored>(vector[i]);
}

}  // namespace yoke::fr
