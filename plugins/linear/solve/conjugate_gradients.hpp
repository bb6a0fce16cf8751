#pragma once

#include "solve/hessian.hpp"

// Both find the workspace's `step` with products alone, stop at a squared residual of `enough`, spoil the gradient,
// and give the number of products that they took.
namespace yoke::linear {

/// Solves H step = -gradient by preconditioned conjugate gradients.
std::int64_t conjugate_gradients(Workspace& work, Hessian& hessian, double enough, std::int64_t most_products);

/// Minimises gradient.step + step' H step / 2 plus the L1 term at the weights plus the step.
std::int64_t projected_conjugate_gradients(Workspace& work, Hessian& hessian, double enough,
                                           std::int64_t most_products);

}  // namespace yoke::linear
