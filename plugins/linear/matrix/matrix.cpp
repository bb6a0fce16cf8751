#include "matrix/matrix.hpp"

#include <yoke/linear/parallel.hpp>
#include <yoke/memory.hpp>

namespace yoke::linear {
namespace {

void find_squared_norms(const RowsView& rows, Vector out) {
  for_each_in_lanes(
      "linear::squared_norms", rows.rows, rows.mean_length(), KOKKOS_LAMBDA(const Lanes& lanes, std::int64_t row) {
        const double* x = rows.values + rows.start(row);
        const double sum =
            lanes.sum(static_cast<int>(rows.start(row + 1) - rows.start(row)), [&](int k) { return x[k] * x[k]; });
        lanes.once([&] { out[row] = sum; });
      });
}

}  // namespace

Matrix::Matrix(const Dataset& data) {
  rows_.rows = data.rows();
  rows_.entries = data.entries();
  rows_.width = data.shape.columns;
  const auto values = memory_.allocate<double>("linear::values", rows_.entries);
  const auto columns = memory_.allocate<int>("linear::columns", data.dense ? 0 : rows_.entries);
  const auto starts = memory_.allocate<std::int64_t>("linear::starts", data.dense ? 0 : rows_.rows + 1);

  std::vector<Upload> uploads;
  std::vector<std::int64_t> host_starts;
  host_starts.reserve(starts.size);
  std::int64_t first = 0;
  for (const Block& block : data.blocks) {
    uploads.push_back({values.data + first, block.values.data(), block.values.size() * sizeof(double)});
    if (!data.dense) {
      uploads.push_back({columns.data + first, block.columns.data(), block.columns.size() * sizeof(int)});
      for (std::int64_t row = 0; row < block.rows(); ++row) host_starts.push_back(first + block.starts[row]);
    }
    first += block.starts.back();
  }
  host_starts.push_back(first);
  uploads.push_back({starts.data, host_starts.data(), starts.size * sizeof(std::int64_t)});
  yoke::upload(uploads);

  rows_.values = values.data;
  if (data.dense) return;
  rows_.columns = columns.data;
  rows_.starts = starts.data;
}

void Matrix::squared_norms(Vector out) const { find_squared_norms(rows_, out); }

}  // namespace yoke::linear
