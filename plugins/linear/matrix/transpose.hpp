#pragma once

#include "matrix/vector.hpp"

namespace yoke::linear {

/// Sparse rows stored by columns. A common feature has far more entries than a warp should
/// walk, so each column is cut into segments of a bounded length, whose sums are then added in order.
struct Transposed {
  RowsView segments;                 ///< As the rows of a matrix, whose columns are the original rows.
  Span<std::int64_t> first_segment;  ///< Of each column, and one past the last.
  Span<int> column_of_segment;
};

/// About what `transpose` allocates at its peak.
std::size_t transposed_bytes(std::int64_t entries, int columns);

/// If `repeatable`, each column is in the order of the rows.
Transposed transpose(const RowsView& rows, bool repeatable, Arena& memory);

}  // namespace yoke::linear
