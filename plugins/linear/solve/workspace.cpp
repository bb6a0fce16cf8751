#include "solve/workspace.hpp"

#include <omp.h>

#include "matrix/transpose.hpp"

namespace yoke::linear {
namespace {

constexpr std::int64_t row_vectors = 4;
constexpr std::int64_t corner_vectors = 3;

std::int64_t class_vectors(const Form& form) { return form.regulariser.l1 > 0 ? 6 : 5; }
std::int64_t column_vectors(const Form& form) { return 7 + (form.regulariser.has_corners() ? corner_vectors : 0); }

Transpose transpose_for(const Settings& settings) {
  return settings.repeatable ? Transpose::Repeatable : settings.transpose ? Transpose::IfItFits : Transpose::Never;
}

int threads_to_plan_for(const Communicator& ranks, const Settings& settings) {
  return settings.repeatable ? 1 : static_cast<int>(ranks.min(omp_get_max_threads()));
}

}  // namespace

Workspace::Workspace(const Dataset& data, const Backend& backend, const Settings& chosen, const Form& form)
    : ranks(backend.ranks),
      settings(chosen),
      classes(form.classes),
      regulariser(form.regulariser),
      costs(data, classes, ranks.size(), runs_on_gpu(), threads_to_plan_for(ranks, chosen)),
      matrix(make_matrix(data, classes, transpose_for(chosen), memory_)),
      over_ranks(backend, std::int64_t{data.shape.columns} * classes) {
  // One allocation, since each costs a GPU as much as a pass over a small set. Vectors start on cache lines.
  const auto padded = [](std::int64_t size) { return (size + 15) / 16 * 16; };
  const std::int64_t rows = data.rows();
  const std::int64_t columns = over_ranks.values().size;
  Vector rest = memory_.allocate<double>("linear::vectors", row_vectors * padded(rows) +
                                                                class_vectors(form) * padded(rows * classes) +
                                                                column_vectors(form) * padded(columns) + 1);
  const auto take = [&](std::int64_t size, std::initializer_list<Vector*> vectors) {
    for (Vector* vector : vectors) {
      *vector = rest.part(0, size);
      rest.data += padded(size);
    }
  };
  take(rows, {&labels, &samples.targets, &samples.costs, &samples.squared_norms});
  take(rows * classes, {&duals, &trial_duals, &scores, &stiffness, &row_scratch});
  anchors = duals;
  if (regulariser.l1 > 0) take(rows * classes, {&anchors});
  take(columns, {&dual_weights, &best_weights, &weights, &gradient, &step, &search, &preconditioner});
  if (regulariser.has_corners()) take(columns, {&signs, &residual, &inner_step});
  scalar = rest.part(0, 1);
  row_list = memory_.allocate<int>("linear::row_list", rows);
  upload(labels, data.labels);
  matrix->squared_norms(samples.squared_norms);
}

std::size_t Workspace::device_bytes(const Dataset& data, const Settings& settings, const Form& form) {
  const std::size_t vectors =
      data.rows() * ((row_vectors + class_vectors(form) * form.classes) * sizeof(double) + sizeof(int)) +
      data.shape.columns * (column_vectors(form) + 1) * form.classes * sizeof(double);
  const std::size_t values = data.entries() * sizeof(double);
  if (data.dense) return vectors + values + values / 10;
  return vectors + values + data.entries() * sizeof(int) + data.rows() * sizeof(std::int64_t) +
         (settings.repeatable ? transposed_bytes(data.entries(), data.shape.columns) : 0);
}

Vector Workspace::sum_down_columns(Vector u) {
  prepare_columns();
  matrix->multiply_transposed(u, over_ranks.values());
  over_ranks.sum();
  return over_ranks.values();
}

bool Workspace::prepare_columns() {
  if (columns_prepared_) return gram_possible_;
  gram_possible_ = ranks.min(matrix->prepare_columns(transpose_for(settings)) ? 1 : 0) > 0;
  if (gram_possible_ && classes == 1) gram.stiffness = memory_.allocate<double>("linear::gram_stiffness", labels.size);
  columns_prepared_ = true;
  return gram_possible_;
}

}  // namespace yoke::linear
