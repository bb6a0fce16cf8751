#include "solve/workspace.hpp"

#include <omp.h>

#include <array>

#include "matrix/transpose.hpp"

namespace yoke::linear {
namespace {

constexpr std::int64_t row_vectors = 9;
constexpr std::int64_t column_vectors = 7;

int threads_to_plan_for(const Communicator& ranks, const Settings& settings) {
  return settings.repeatable ? 1 : static_cast<int>(ranks.min(omp_get_max_threads()));
}

}  // namespace

Workspace::Workspace(const Dataset& data, const Backend& backend, const Settings& chosen)
    : ranks(backend.ranks),
      settings(chosen),
      costs(data, ranks.size(), runs_on_gpu(), threads_to_plan_for(ranks, chosen)),
      matrix(data.dense ? upload_dense(data) : upload_sparse(data)),
      over_ranks(backend, data.shape.columns) {
  // One allocation, since each costs a GPU as much as a pass over a small set. Vectors start on cache lines.
  const auto padded = [](std::int64_t size) { return (size + 15) / 16 * 16; };
  const std::int64_t columns = data.shape.columns;
  Vector rest = memory_.allocate<double>("linear::vectors",
                                         row_vectors * padded(data.rows()) + column_vectors * padded(columns) + 1);
  const auto take = [&](std::int64_t size) {
    const Vector part = rest.part(0, size);
    rest.data += padded(size);
    return part;
  };
  for (Vector* vector :
       std::array<Vector*, row_vectors>{&labels, &samples.targets, &samples.costs, &samples.squared_norms, &duals,
                                        &trial_duals, &scores, &stiffness, &row_scratch}) {
    *vector = take(data.rows());
  }
  for (Vector* vector : std::array<Vector*, column_vectors>{&dual_weights, &best_weights, &weights, &gradient, &step,
                                                            &search, &preconditioner}) {
    *vector = take(columns);
  }
  scalar = rest.part(0, 1);
  row_list = memory_.allocate<int>("linear::row_list", data.rows());
  upload(labels, data.labels);
  matrix->squared_norms(samples.squared_norms);
}

std::size_t Workspace::device_bytes(const Dataset& data, const Settings& settings) {
  const std::size_t vectors = data.rows() * (row_vectors * sizeof(double) + sizeof(int)) +
                              data.shape.columns * (column_vectors + 1) * sizeof(double);
  const std::size_t values = data.entries() * sizeof(double);
  if (data.dense) return vectors + values + values / 10;
  return vectors + values + data.entries() * sizeof(int) + data.rows() * sizeof(std::int64_t) +
         (settings.repeatable ? transposed_bytes(data.entries(), data.shape.columns) : 0);
}

double Workspace::column_dot(Vector x, Vector y) const { return ranks.sum(ranks.is_root() ? dot(x, y) : 0); }

bool Workspace::prepare_columns() {
  if (columns_prepared_) return gram_possible_;
  const Transpose transpose = settings.repeatable  ? Transpose::Repeatable
                              : settings.transpose ? Transpose::IfItFits
                                                   : Transpose::Never;
  gram_possible_ = ranks.min(matrix->prepare_columns(transpose) ? 1 : 0) > 0;
  columns_prepared_ = true;
  return gram_possible_;
}

}  // namespace yoke::linear
