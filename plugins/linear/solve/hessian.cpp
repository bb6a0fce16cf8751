#include "solve/hessian.hpp"

#include <algorithm>

#include "matrix/by_row.hpp"

namespace yoke::linear {

// Where the regulariser has no curvature, a little keeps the Hessian definite. It changes steps, and not the optimum.
Hessian::Hessian(Workspace& work, double trace)
    : work_(work),
      intercept_shift_(1e-12 * work.total_cost + least_q),
      shift_(work.regulariser.l1 > 0
                 ? std::max(work.regulariser.l2, 1e-14 * trace / static_cast<double>(work.step.size) + least_q)
                 : work.regulariser.l2) {}

template <class Work>
void Hessian::by_shift(const Work& work) const {
  const std::int64_t intercepts = work_.regulariser.intercepts;
  if (intercepts > 0) work(0, intercepts, intercept_shift_);
  work(intercepts, work_.step.size - intercepts, shift_);
}

Vector Hessian::times(Vector x) {
  if (work_.classes == 1) {
    work_.matrix->multiply_scaled(work_.stiffness, x, work_.row_scratch);
  } else {
    work_.matrix->multiply(x, work_.row_scratch);
    apply_row_hessians(work_.stiffness, work_.classes, work_.row_scratch);
  }
  const Vector product = work_.sum_down_columns(work_.row_scratch);
  by_shift([&](std::int64_t first, std::int64_t count, double shift) {
    combine(product.part(first, count), 1, product.part(first, count), shift, x.part(first, count));
  });
  return product;
}

void Hessian::find_preconditioner(double share) {
  if (work_.classes > 1) row_hessian_diagonals(work_.stiffness, work_.classes, work_.row_scratch);
  work_.matrix->gram_diagonal(work_.classes > 1 ? work_.row_scratch : work_.stiffness, work_.over_ranks.values());
  work_.over_ranks.sum();
  copy(work_.preconditioner, work_.over_ranks.values());
  by_shift([&](std::int64_t first, std::int64_t count, double shift) {
    shift_and_invert(work_.preconditioner.part(first, count), shift, share);
  });
}

void Hessian::find_gram() {
  // A restart forms the matrix anew, so a repeatable solve must always do that.
  const bool may_update = work_.classes == 1 && !work_.settings.repeatable;
  if (may_update && update_gram()) return;
  form_gram();
  if (may_update) copy(work_.gram.stiffness, work_.stiffness);
}

bool Hessian::update_gram() {
  constexpr double tolerance = 0.02;
  constexpr int most_updates = 30;  // Each leaves some rounding behind.
  Workspace::Gram& gram = work_.gram;
  if (gram.values.empty() || gram.updates == most_updates) return false;
  const Vector changes = work_.row_scratch;
  if (work_.ranks.sum(take_changes(work_.stiffness, 1 / gram.scale, tolerance, gram.stiffness, changes)) >= 0)
    return false;
  if (work_.ranks.sum(dot(changes, changes)) == 0) return true;
  std::vector<double> lower = work_.matrix->gram(changes);
  work_.ranks.sum(lower);
  const std::int64_t size = work_.step.size;
  for (std::int64_t i = 0; i < size; ++i) {
    for (std::int64_t j = 0; j <= i; ++j) gram.values[j * size + i] = gram.values[i * size + j] += lower[i * size + j];
    gram.values[i * size + i] = std::max(0.0, gram.values[i * size + i]);
  }
  ++gram.updates;
  return true;
}

void Hessian::form_gram() {
  const std::int64_t size = work_.step.size;
  const std::int64_t columns = size / work_.classes;
  std::vector<double>& gram = work_.gram.values;
  gram.resize(size * size);
  for (int one = 0; one < work_.classes; ++one) {
    for (int other = 0; other <= one; ++other) {
      const Vector scale = work_.classes > 1 ? work_.row_scratch.part(0, work_.labels.size) : work_.stiffness;
      if (work_.classes > 1) row_hessian_entries(work_.stiffness, one, other, scale);
      const std::vector<double> lower = work_.matrix->gram(scale);
      const auto set = [&](std::int64_t row, std::int64_t column, double value) {
        const std::int64_t i = row * work_.classes + one;
        const std::int64_t j = column * work_.classes + other;
        gram[i * size + j] = gram[j * size + i] = value;
      };
      for (std::int64_t row = 0; row < columns; ++row) {
        for (std::int64_t column = 0; column <= row; ++column) {
          set(row, column, lower[row * columns + column]);
          if (one != other) set(column, row, lower[row * columns + column]);
        }
      }
    }
  }
  work_.ranks.sum(gram);
  work_.gram.scale = 1;
  work_.gram.updates = 0;
}

std::vector<double> Hessian::shifts() const {
  std::vector<double> shifts;
  by_shift(
      [&](std::int64_t /*first*/, std::int64_t count, double shift) { shifts.insert(shifts.end(), count, shift); });
  return shifts;
}

}  // namespace yoke::linear
