#pragma once

#include "solve/workspace.hpp"

namespace yoke::linear {

/// The Hessian of the Newton stage's objective at the workspace's stiffness: X' diag(stiffness) X, plus the
/// regulariser's curvature on the diagonal. Every call is collective, and spoils `row_scratch` and `over_ranks`.
class Hessian {
 public:
  /// `trace` is the sum of cost times squared norm over all rows.
  Hessian(Workspace& work, double trace);

  /// Gives the product, which lies in `over_ranks`.
  Vector times(Vector x);
  /// Sets the workspace's preconditioner to the inverse of the regulariser's curvature plus this share of the rest of
  /// the diagonal.
  void find_preconditioner(double share);
  /// Sets the workspace's Gram matrix, both triangles of it. Each row's stiffness in it is right to within 2%.
  void find_gram();
  /// What the Hessian adds to that matrix's diagonal.
  std::vector<double> shifts() const;

 private:
  /// Gives whether that was worth doing.
  bool update_gram();
  void form_gram();
  /// Calls `work(first, count, shift)` for the intercepts and for the other weights.
  template <class Work>
  void by_shift(const Work& work) const;

  Workspace& work_;
  double intercept_shift_;
  double shift_;
};

}  // namespace yoke::linear
