#pragma once

#include <algorithm>
#include <yoke/fr/packed/look_ahead.hpp>
#include <yoke/fr/packed/row_groups.hpp>
#include <yoke/fr/system/pack.hpp>

namespace yoke::fr {

/// A constant matrix times rows of V packs.
template <class Real, int V, class Number = Pack<Real>>
class PackProduct {
 public:
  using Row = Vector<Number, V>;

  explicit PackProduct(const element::Matrix& matrix)
      : matrix_(matrix, height), values_(matrix_.values.begin(), matrix_.values.end()) {}

  [[gnu::noinline]] void operator()(const Row* from, Row* to, LookAhead& ahead) const {
    const int* rows = matrix_.rows.data();
    const int* columns = matrix_.columns.data();
    const Real* values = values_.data();
    for (const RowGroups::Group& group : matrix_.groups) {
      ahead.step();
      if (group.rows == 1) {
        multiply<1>(rows, columns, group.columns, values, from, to);
      } else {
        multiply<height>(rows, columns, group.columns, values, from, to);
      }
      rows += group.rows;
      columns += group.columns;
      values += group.rows * group.columns;
    }
  }

 private:
  /// The sums must leave a few registers free.
  static constexpr int height = std::clamp((vector_registers - 4) / V, 1, 4);

  template <int Height>
  YOKE_INLINE static void multiply(const int* rows, const int* columns, int count, const Real* values, const Row* from,
                                   Row* to) {
    Number sums[Height][V] = {};
    for (int k = 0; k < count; ++k, values += Height) {
      const Row& row = from[columns[k]];
      _Pragma("GCC unroll 16") for (int v = 0; v < V; ++v) {
        _Pragma("GCC unroll 4") for (int i = 0; i < Height; ++i) sums[i][v] += values[i] * row[v];
      }
    }
    _Pragma("GCC unroll 4") for (int i = 0; i < Height; ++i) {
      Row& row = to[rows[i]];
      _Pragma("GCC unroll 16") for (int v = 0; v < V; ++v) row[v] = sums[i][v];
    }
  }

  RowGroups matrix_;
  std::vector<Real> values_;
};

}  // namespace yoke::fr
