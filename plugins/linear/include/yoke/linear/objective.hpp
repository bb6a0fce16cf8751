#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>
#include <yoke/linear/loss_kernels.hpp>
#include <yoke/registry.hpp>

namespace yoke::linear {

/// In classification a loss's `y` is +1 or -1. In regression it is the row's label. A one-class loss ignores it.
enum class Task { Classification, Regression, OneClass };

/// The curvature of a conjugate at a corner, and at each end of its domain.
inline constexpr double kink = std::numeric_limits<double>::infinity();

/// A loss struct, with its type erased: see loss.hpp.
struct Objective {
  Task task;
  bool smooth;
  std::function<double(double z, double y)> value;
  std::function<double(double a, double y)> conjugate;
  std::function<double(double a, double y)> curvature;
  std::function<double(double a, double z, double q, double y)> step;
  std::shared_ptr<const LossKernels> kernels;
  /// The `solver_type` of the model file, which decides how it predicts. The task picks one unless it is set.
  std::string model_type;

  /// What only some bundled losses have.
  struct Traits {
    bool quadratic = false;  ///< Whether the second derivative is the same everywhere.
    double nu = 0;           ///< The share of the rows that a one-class model may leave outside.
    /// With this many classes or more, these kernels train all at once. A row then has a score for each class.
    std::size_t joint_from = std::numeric_limits<std::size_t>::max();
    std::shared_ptr<const LossKernels> joint_kernels;
  } traits = {};
};

/// Tries the loss at many points. Gives the first at which its functions disagree, or nothing if all is well.
std::string find_disagreement(const Objective& loss);

/// A solver with every key of `linear` but those that choose the loss. `loss` declares its name, help and own keys.
SolverType solver_type(const Option& loss, const std::function<Objective(const Value& options)>& make_objective);

}  // namespace yoke::linear
