#pragma once

#include <cstdint>
#include <yoke/host_device.hpp>

namespace yoke::linear {

/// Consecutive values in device memory that something else owns. It lets the solver's logic stay out of nvcc.
template <class T>
struct Span {
  T* data = nullptr;
  std::int64_t size = 0;

  YOKE_HOST_DEVICE T& operator[](std::int64_t index) const { return data[index]; }
  YOKE_HOST_DEVICE Span part(std::int64_t first, std::int64_t count) const { return {data + first, count}; }
};

using Vector = Span<double>;

/// A rank's rows on the device, in compressed-row form. Dense rows have neither starts nor columns.
struct RowsView {
  const std::int64_t* starts = nullptr;
  const int* columns = nullptr;
  const double* values = nullptr;
  std::int64_t rows = 0;
  std::int64_t entries = 0;
  int width = 0;
  const float* singles = nullptr;  ///< In place of `values`, for rows that came in single precision.

  YOKE_HOST_DEVICE bool dense() const { return starts == nullptr; }
  YOKE_HOST_DEVICE std::int64_t start(std::int64_t row) const { return dense() ? row * width : starts[row]; }
  /// The column of entry `k` of the row that starts at `first`.
  YOKE_HOST_DEVICE int column(std::int64_t first, int k) const { return dense() ? k : columns[first + k]; }
  YOKE_HOST_DEVICE double value(std::int64_t entry) const {
    return singles != nullptr ? singles[entry] : values[entry];
  }
  double mean_length() const { return rows > 0 ? static_cast<double>(entries) / static_cast<double>(rows) : 0; }
};

}  // namespace yoke::linear
