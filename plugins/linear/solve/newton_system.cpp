#include "solve/newton_system.hpp"

#include <algorithm>
#include <cmath>

#include "solve/cholesky.hpp"

namespace yoke::linear {
namespace {

constexpr double fewest_products = 6;
constexpr std::int64_t most_iterations = 1000;
/// The whole diagonal would scatter the many eigenvalues that lie at 1 (Hsia, Chiang and Lin, ACML 2018).
constexpr double share_of_diagonal = 0.01;

}  // namespace

NewtonSystem::NewtonSystem(Workspace& work, bool smooth, NewtonState& state)
    : work_(work),
      products_in_a_factor_(work.prepare_columns() ? work.costs.factoring(smooth) / work.costs.products() : HUGE_VAL),
      state_(state) {
  state.factoring =
      products_in_a_factor_ <= fewest_products || (state.factoring && std::isfinite(products_in_a_factor_));
}

std::int64_t NewtonSystem::solve(double enough, std::int64_t most_products) {
  if (state_.factoring) {
    factor();
    return 0;
  }
  const std::int64_t products = iterate(enough, std::min(most_products, most_iterations));
  state_.factoring = static_cast<double>(products) > products_in_a_factor_;
  state_.preconditioner_is_stale = static_cast<double>(products) > fewest_products;
  return products;
}

std::int64_t NewtonSystem::iterate(double enough, std::int64_t most_products) {
  const Vector residual = work_.gradient;  // With the opposite sign.
  const Vector product = work_.over_ranks.values();
  if (state_.preconditioner_is_stale) {
    work_.matrix->gram_diagonal(work_.stiffness, product);
    work_.over_ranks.sum();
    copy(work_.preconditioner, product);
    shift_and_invert(work_.preconditioner, share_of_diagonal);
  }
  fill(work_.step, 0);
  fill(work_.search, 0);
  double last_size = 1;
  std::int64_t products = 0;
  while (products < most_products) {
    multiply_entries(product, work_.preconditioner, residual);
    const double size = work_.column_dot(residual, product);
    combine(work_.search, -1, product, size / last_size, work_.search);
    last_size = size;

    work_.matrix->multiply_scaled(work_.stiffness, work_.search, work_.row_scratch);
    work_.matrix->multiply_transposed(work_.row_scratch, product);
    work_.over_ranks.sum();
    combine(product, 1, product, 1, work_.search);
    ++products;

    const double length = size / work_.column_dot(work_.search, product);
    if (!std::isfinite(length)) break;
    combine(work_.step, 1, work_.step, length, work_.search);
    combine(residual, 1, residual, length, product);
    if (work_.column_dot(residual, residual) <= enough) break;
  }
  return products;
}

void NewtonSystem::factor() {
  std::vector<double> gram = work_.matrix->gram(work_.stiffness);
  work_.ranks.sum(gram);
  std::vector<double> step(work_.step.size);
  if (work_.ranks.is_root()) step = solve_shifted_gram(gram, download(work_.gradient));
  work_.ranks.sum(step);
  for (double& entry : step) entry = -entry;
  upload(work_.step, step);
}

}  // namespace yoke::linear
