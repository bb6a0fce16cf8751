#include <yoke/linear/parallel.hpp>

#include "matrix/matrix.hpp"

// Most losses are flat at many rows. Unlike a library's gemv, these products do not read such rows.
namespace yoke::linear {
namespace {

/// The rows in equal chunks, each of which makes partial sums of its own.
struct Chunks {
  RowsView x;
  std::int64_t count;
  Vector scale;
  Vector partial;

  KOKKOS_FUNCTION std::int64_t first_row(std::int64_t chunk) const { return x.rows * chunk / count; }
};

void multiply_rows(const RowsView& x, const double* scale, Vector v, Vector out) {
  for_each_in_lanes(
      "linear::dense_multiply", x.rows, x.width / 2.0, KOKKOS_LAMBDA(const Lanes& lanes, std::int64_t i) {
        const double factor = scale != nullptr ? scale[i] : 1;
        const double* row = x.values + i * x.width;
        const double sum = lanes.sum(factor != 0 ? x.width : 0, [&](int j) { return row[j] * v[j]; });
        lanes.once([&] { out[i] = factor * sum; });
      });
}

/// A GPU thread goes down one column of a chunk, and a host thread along its rows.
template <bool Squared>
struct ColumnSums : Chunks {
  KOKKOS_FUNCTION static double term(double value) { return Squared ? value * value : value; }

  KOKKOS_FUNCTION void operator()(std::int64_t index) const { on_gpu ? down_column(index) : along_rows(index); }

  KOKKOS_FUNCTION void down_column(std::int64_t index) const {
    constexpr int batch = 8;  // Loads that are in flight together.
    const std::int64_t chunk = index / x.width;
    const double* column = x.values + index % x.width;
    const std::int64_t end = first_row(chunk + 1);
    double sum = 0;
    for (std::int64_t i = first_row(chunk); i < end; i += batch) {
      double factors[batch];
      double values[batch];
      for (int k = 0; k < batch; ++k) factors[k] = i + k < end ? scale[i + k] : 0;
      for (int k = 0; k < batch; ++k) values[k] = factors[k] != 0 ? column[(i + k) * x.width] : 0;
      for (int k = 0; k < batch; ++k) sum += factors[k] * term(values[k]);
    }
    partial[index] = sum;
  }

  KOKKOS_FUNCTION void along_rows(std::int64_t chunk) const {
    double* sums = partial.data + chunk * x.width;
    for (int j = 0; j < x.width; ++j) sums[j] = 0;
    for (std::int64_t i = first_row(chunk), end = first_row(chunk + 1); i < end; ++i) {
      const double factor = scale[i];
      if (factor == 0) continue;
      for (int j = 0; j < x.width; ++j) sums[j] += factor * term(x.values[i * x.width + j]);
    }
  }
};

/// A GPU thread keeps one tile of a chunk's lower triangle in registers, and a host thread adds whole rows to all of
/// it.
struct GramSums : Chunks {
  static constexpr int side = 4;

  KOKKOS_FUNCTION std::int64_t tiles() const {
    const std::int64_t across = (x.width + side - 1) / side;
    return on_gpu ? across * (across + 1) / 2 : 1;
  }

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const std::int64_t chunk = index / tiles();
    double* sums = partial.data + chunk * x.width * x.width;
    on_gpu ? add_tile(chunk, static_cast<int>(index % tiles()), sums) : add_rows(chunk, sums);
  }

  KOKKOS_FUNCTION void add_tile(std::int64_t chunk, int tile, double* sums) const {
    const int down = static_cast<int>((sqrt(8.0 * tile + 1) - 1) / 2);
    const int top = side * down;
    const int left = side * (tile - down * (down + 1) / 2);
    double held[side][side] = {};
    for (std::int64_t i = first_row(chunk), end = first_row(chunk + 1); i < end; ++i) {
      const double factor = scale[i];
      if (factor == 0) continue;
      const double* row = x.values + i * x.width;
      double across[side];
      for (int c = 0; c < side; ++c) across[c] = left + c < x.width ? row[left + c] : 0;
      for (int r = 0; r < side; ++r) {
        const double scaled = top + r < x.width ? factor * row[top + r] : 0;
        for (int c = 0; c < side; ++c) held[r][c] += scaled * across[c];
      }
    }
    for (int r = 0; r < side; ++r) {
      for (int c = 0; c < side; ++c) {
        if (top + r < x.width && left + c < x.width) sums[(top + r) * x.width + left + c] = held[r][c];
      }
    }
  }

  KOKKOS_FUNCTION void add_rows(std::int64_t chunk, double* sums) const {
    for (std::int64_t i = first_row(chunk), end = first_row(chunk + 1); i < end; ++i) {
      const double* row = x.values + i * x.width;
      for (int r = 0; r < x.width && scale[i] != 0; ++r) {
        const double scaled = scale[i] * row[r];
        for (int c = 0; c <= r; ++c) sums[r * x.width + c] += scaled * row[c];
      }
    }
  }
};

/// `out` may be the first chunk.
void add_chunks(const Chunks& chunks, Vector out) {
  for_each_in_lanes(
      "linear::add_chunks", out.size, static_cast<double>(chunks.count) / 4,
      KOKKOS_LAMBDA(const Lanes& lanes, std::int64_t j) {
        const double sum =
            lanes.sum(static_cast<int>(chunks.count), [&](int chunk) { return chunks.partial[chunk * out.size + j]; });
        lanes.once([&] { out[j] = sum; });
      });
}

class DenseMatrix : public Matrix {
 public:
  explicit DenseMatrix(const Dataset& data) : Matrix(data) {}

  void multiply(Vector x, Vector out) const override { multiply_rows(rows_, nullptr, x, out); }
  void multiply_scaled(Vector scale, Vector x, Vector out) const override { multiply_rows(rows_, scale.data, x, out); }

  bool prepare_columns(Transpose /*transpose*/) override {
    constexpr int least_rows = on_gpu ? 64 : 1024;
    column_chunks_ = std::clamp<std::int64_t>(rows_.rows / least_rows, 1, chunks_to_fill_device(rows_.width));
    column_sums_ = memory_.allocate<double>("linear::column_sums", column_chunks_ * rows_.width);
    return rows_.width <= most_gram_columns;
  }

  void multiply_transposed(Vector u, Vector out) const override { sum_columns<false>(u, out); }
  void gram_diagonal(Vector scale, Vector out) const override { sum_columns<true>(scale, out); }

  std::vector<double> gram(Vector scale) override {
    const std::int64_t size = std::int64_t{rows_.width} * rows_.width;
    // The partial sums take at most a twelfth as much memory as the rows.
    const std::int64_t room = rows_.rows / (12 * rows_.width + (on_gpu ? 1 : 256));
    GramSums sums{{rows_, 0, scale, {}}};
    sums.count = std::clamp<std::int64_t>(room, 1, chunks_to_fill_device(sums.tiles()));
    if (gram_sums_.size == 0) gram_sums_ = memory_.allocate<double>("linear::gram_sums", sums.count * size);
    sums.partial = gram_sums_;
    fill(gram_sums_, 0);
    for_each("linear::dense_gram", sums.count * sums.tiles(), sums, rows_.entries / sums.count * rows_.width);
    add_chunks(sums, gram_sums_.part(0, size));
    return download(gram_sums_.part(0, size));
  }

 private:
  /// It depends on neither the card nor the threads, so that the bits of a sum do not.
  static std::int64_t chunks_to_fill_device(std::int64_t threads_in_chunk) {
    return on_gpu ? std::min<std::int64_t>(4096, 1 + (1 << 20) / (1 + threads_in_chunk)) : 128;
  }

  template <bool Squared>
  void sum_columns(Vector scale, Vector out) const {
    const ColumnSums<Squared> sums{{rows_, column_chunks_, scale, column_sums_}};
    for_each("linear::dense_column_sums", on_gpu ? column_sums_.size : column_chunks_, sums,
             rows_.entries / column_chunks_);
    add_chunks(sums, out);
  }

  std::int64_t column_chunks_ = 0;
  Vector column_sums_;
  Vector gram_sums_;
};

}  // namespace

std::unique_ptr<Matrix> upload_dense(const Dataset& data) { return std::make_unique<DenseMatrix>(data); }

}  // namespace yoke::linear
