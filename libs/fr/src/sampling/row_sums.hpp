#pragma once

#include <yoke/device.hpp>
#include <yoke/fr/sampling/sampler.hpp>

namespace yoke::fr {

/// Sums each row of a table.
struct RowSumKernel {
  using value_type = double[];

  const double* table;
  std::int64_t columns;
  unsigned value_count;

  KOKKOS_FUNCTION void operator()(std::int64_t column, value_type sums) const {
    for (unsigned row = 0; row < value_count; ++row) sums[row] += table[row * columns + column];
  }
};

/// Waits for the device.
inline std::vector<double> row_sums(const DeviceArray<double>& table, unsigned rows) {
  std::vector<double> sums(rows);
  const auto columns = static_cast<std::int64_t>(rows == 0 ? 0 : table.size() / rows);
  for (unsigned first = 0; first < rows && columns > 0; first += load_count) {
    const unsigned count = std::min<unsigned>(load_count, rows - first);
    Kokkos::parallel_reduce("fr::row_sums", Range(execution_space(), 0, columns),
                            RowSumKernel{table.data() + first * columns, columns, count},
                            HostSpan<double>(&sums[first], count));
  }
  execution_space().fence();
  return sums;
}

}  // namespace yoke::fr
