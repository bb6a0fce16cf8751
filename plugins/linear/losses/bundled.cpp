#include "losses/bundled.hpp"

#include "losses/classification.hpp"
#include "losses/regression.hpp"

namespace yoke::linear {

Objective bundled_objective(const std::string& name, double epsilon) {
  if (name == "squared-hinge") return objective_of(SquaredHinge{}, "L2R_L2LOSS_SVC_DUAL");
  if (name == "hinge") return objective_of(Hinge{}, "L2R_L1LOSS_SVC_DUAL");
  if (name == "logistic") return objective_of(Logistic{}, "L2R_LR_DUAL");
  if (name == "epsilon-insensitive") return objective_of(EpsilonInsensitive{epsilon}, "L2R_L1LOSS_SVR_DUAL");
  if (name == "ridge" || name == "squared-epsilon-insensitive") {
    return objective_of(SquaredEpsilonInsensitive{name == "ridge" ? 0 : epsilon}, "L2R_L2LOSS_SVR_DUAL");
  }
  throw std::logic_error("there is no bundled loss " + name);
}

}  // namespace yoke::linear
