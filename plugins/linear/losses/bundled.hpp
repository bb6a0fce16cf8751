#pragma once

#include <yoke/linear/objective.hpp>

namespace yoke::linear {

/// The values of the key `loss`.
inline const std::vector<std::string> bundled_losses = {
    "squared-hinge", "hinge", "logistic", "ridge", "squared-epsilon-insensitive", "epsilon-insensitive"};

Objective bundled_objective(const std::string& name, double epsilon);

}  // namespace yoke::linear
