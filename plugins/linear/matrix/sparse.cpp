#include <yoke/linear/parallel.hpp>
#include <yoke/memory.hpp>

#include "matrix/matrix.hpp"
#include "matrix/spmv.hpp"
#include "matrix/transpose.hpp"

namespace yoke::linear {
namespace {

/// Adds up the segments of each column, of which each has `width` partial sums.
void add_segments(const Transposed& xt, Vector partial, int width, Vector out) {
  const double mean = static_cast<double>(xt.segments.rows) / static_cast<double>(xt.first_segment.size);
  for_each_in_lanes(
      "linear::add_segments", out.size, mean + 8, KOKKOS_LAMBDA(const Lanes& lanes, std::int64_t index) {
        const std::int64_t first = xt.first_segment[index / width];
        const double sum = lanes.sum(static_cast<int>(xt.first_segment[index / width + 1] - first),
                                     [&](int k) { return partial[(first + k) * width + index % width]; });
        lanes.once([&] { out[index] = sum; });
      });
}

void sum_squares_in_segments(const RowsView& segments, Vector scale, Vector out) {
  for_each_in_lanes(
      "linear::segment_squares", segments.rows, segments.mean_length(),
      KOKKOS_LAMBDA(const Lanes& lanes, std::int64_t segment) {
        const std::int64_t first = segments.starts[segment];
        const double sum = lanes.sum(static_cast<int>(segments.starts[segment + 1] - first), [&](int k) {
          return scale[segments.columns[first + k]] * segments.values[first + k] * segments.values[first + k];
        });
        lanes.once([&] { out[segment] = sum; });
      });
}

void scatter_squares(const RowsView& x, Vector scale, Vector out) {
  fill(out, 0);
  for_each_in_lanes(
      "linear::scatter_squares", x.rows, x.mean_length(), KOKKOS_LAMBDA(const Lanes& lanes, std::int64_t row) {
        const std::int64_t first = x.starts[row];
        lanes.each(scale[row] != 0 ? static_cast<int>(x.starts[row + 1] - first) : 0, [&](int k) {
          Kokkos::atomic_add(&out[x.columns[first + k]], scale[row] * x.values[first + k] * x.values[first + k]);
        });
      });
}

/// Each segment of a column adds the rows that it meets, up to that column, to its own row of partial sums.
void sum_rows_in_segments(const RowsView& x, const Transposed& xt, Vector scale, Vector partial) {
  fill(partial, 0);
  const double length = on_gpu ? x.mean_length() : x.mean_length() * xt.segments.mean_length();
  for_each_in_lanes(
      "linear::segment_gram", xt.segments.rows, length, KOKKOS_LAMBDA(const Lanes& lanes, std::int64_t segment) {
        const int column = xt.column_of_segment[segment];
        double* sums = partial.data + segment * x.width;
        for (std::int64_t entry = xt.segments.starts[segment]; entry < xt.segments.starts[segment + 1]; ++entry) {
          const int row = xt.segments.columns[entry];
          const double factor = scale[row] * xt.segments.values[entry];
          if (factor == 0) continue;
          lanes.each(lanes.count, [&](int lane) {
            for (std::int64_t k = x.starts[row] + lane; k < x.starts[row + 1] && x.columns[k] <= column;
                 k += lanes.count) {
              sums[x.columns[k]] += factor * x.values[k];
            }
          });
        }
      });
}

class SparseMatrix : public Matrix {
 public:
  explicit SparseMatrix(const Dataset& data) : Matrix(data) {}

  void multiply(Vector x, Vector out) const override { spmv("N", rows_, x, out); }

  void multiply_scaled(Vector scale, Vector x, Vector out) const override {
    multiply(x, out);
    multiply_entries(out, out, scale);
  }

  bool prepare_columns(Transpose transpose) override {
    const bool fits = transposed_bytes(rows_.entries, rows_.width) < free_device_bytes() / 10 * 9;
    has_transposed_ = transpose == Transpose::Repeatable || (transpose == Transpose::IfItFits && fits);
    if (!has_transposed_) return false;
    transposed_ = linear::transpose(rows_, transpose == Transpose::Repeatable, memory_);
    segment_sums_ = memory_.allocate<double>("linear::segment_sums", transposed_.segments.rows);
    return rows_.width <= most_gram_columns;
  }

  void multiply_transposed(Vector u, Vector out) const override {
    if (!has_transposed_) return spmv("T", rows_, u, out);
    spmv("N", transposed_.segments, u, segment_sums_);
    add_segments(transposed_, segment_sums_, 1, out);
  }

  void gram_diagonal(Vector scale, Vector out) const override {
    if (!has_transposed_) return scatter_squares(rows_, scale, out);
    sum_squares_in_segments(transposed_.segments, scale, segment_sums_);
    add_segments(transposed_, segment_sums_, 1, out);
  }

  std::vector<double> gram(Vector scale) override {
    if (gram_.size == 0) {
      gram_ = memory_.allocate<double>("linear::gram", std::int64_t{rows_.width} * rows_.width);
      gram_sums_ = memory_.allocate<double>("linear::gram_sums", transposed_.segments.rows * rows_.width);
    }
    sum_rows_in_segments(rows_, transposed_, scale, gram_sums_);
    add_segments(transposed_, gram_sums_, rows_.width, gram_);
    return download(gram_);
  }

 private:
  bool has_transposed_ = false;
  Transposed transposed_;
  Vector segment_sums_;
  Vector gram_;
  Vector gram_sums_;
};

}  // namespace

std::unique_ptr<Matrix> upload_sparse(const Dataset& data) { return std::make_unique<SparseMatrix>(data); }

}  // namespace yoke::linear
