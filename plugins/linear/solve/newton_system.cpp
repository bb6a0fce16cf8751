#include "solve/newton_system.hpp"

#include <algorithm>
#include <cmath>

#include "solve/cholesky.hpp"
#include "solve/conjugate_gradients.hpp"
#include "solve/gram_descent.hpp"

namespace yoke::linear {
namespace {

constexpr double fewest_products = 6;
constexpr std::int64_t most_iterations = 1000;
/// The whole diagonal would scatter the many eigenvalues that lie at 1 (Hsia, Chiang and Lin, ACML 2018).
constexpr double share_of_diagonal = 0.01;

}  // namespace

NewtonSystem::NewtonSystem(Workspace& work, const Objective& objective, double trace, NewtonState& state)
    : work_(work),
      hessian_(work, trace),
      quadratic_(objective.traits.quadratic),
      products_in_a_factor_(work.prepare_columns() ? work.costs.factoring(objective.smooth) / work.costs.products()
                                                   : HUGE_VAL),
      state_(state) {
  state.factoring =
      products_in_a_factor_ <= fewest_products || (state.factoring && std::isfinite(products_in_a_factor_));
}

std::int64_t NewtonSystem::solve(double enough, std::int64_t most_products) {
  if (state_.factoring) {
    solve_on_host(enough);
    return 0;
  }
  const bool has_corners = work_.regulariser.has_corners();
  if (state_.preconditioner_is_stale) hessian_.find_preconditioner(has_corners ? 1 : share_of_diagonal);
  const std::int64_t products = (has_corners ? projected_conjugate_gradients : conjugate_gradients)(
      work_, hessian_, enough, std::min(most_products, most_iterations));
  state_.products = (is_constant() ? state_.products : 0) + static_cast<double>(products);
  // One matrix serves the rest of a lasso's path, which would need at least as many products at each point.
  const double ahead = is_constant() && has_corners ? work_.later_solves * static_cast<double>(products) : 0;
  state_.factoring = state_.products + ahead > products_in_a_factor_;
  state_.preconditioner_is_stale = !is_constant() && (has_corners || static_cast<double>(products) > fewest_products);
  return products;
}

void NewtonSystem::solve_on_host(double enough) {
  const Workspace::Gram& gram = work_.gram;
  hessian_.find_gram();
  std::vector<double> step(work_.step.size);
  if (work_.ranks.is_root()) {
    // Dividing the model by the matrix's scale leaves its minimum where it is.
    std::vector<double> shifts = hessian_.shifts();
    std::vector<double> gradient = download(work_.gradient);
    for (double& shift : shifts) shift /= gram.scale;
    for (double& slope : gradient) slope /= gram.scale;
    Regulariser regulariser = work_.regulariser;
    regulariser.l1 /= gram.scale;
    if (regulariser.has_corners()) {
      // Beside a pass over the rows this work is cheap, so it goes further.
      const double further = (is_constant() ? 1e-12 : 1e-4) / (gram.scale * gram.scale);
      step = descend_on_gram(gram.values, shifts, regulariser, download(work_.weights), gradient, further * enough);
    } else {
      step = Cholesky(gram.values, shifts).solve(gradient);
      for (double& entry : step) entry = -entry;
    }
  }
  work_.ranks.sum(step);
  upload(work_.step, step);
}

}  // namespace yoke::linear
