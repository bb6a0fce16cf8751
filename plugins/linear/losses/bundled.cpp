#include "losses/bundled.hpp"

#include "losses/classification.hpp"
#include "losses/joint_kernels.hpp"
#include "losses/regression.hpp"

namespace yoke::linear {
namespace {

/// `fewer` is the loss for fewer classes than that.
template <class Loss>
Objective jointly(std::size_t classes, Objective fewer) {
  fewer.traits.joint_from = classes;
  fewer.traits.joint_kernels = std::make_shared<JointKernels<Loss>>();
  return fewer;
}

}  // namespace

Objective bundled_objective(const std::string& name, double epsilon, double nu) {
  if (name == "squared-hinge") return objective_of(SquaredHinge{}, "L2R_L2LOSS_SVC_DUAL");
  if (name == "hinge") return objective_of(Hinge{}, "L2R_L1LOSS_SVC_DUAL");
  if (name == "logistic") return objective_of(Logistic{}, "L2R_LR_DUAL");
  if (name == "multinomial") return jointly<Multinomial>(3, objective_of(Logistic{}, "L2R_LR_DUAL"));
  if (name == "crammer-singer") return jointly<CrammerSinger>(2, objective_of(Hinge{}, "MCSVM_CS"));
  if (name == "epsilon-insensitive") return objective_of(EpsilonInsensitive{epsilon}, "L2R_L1LOSS_SVR_DUAL");
  if (name == "ridge" || name == "squared-epsilon-insensitive") {
    const SquaredEpsilonInsensitive loss{name == "ridge" ? 0 : epsilon};
    Objective objective = objective_of(loss, "L2R_L2LOSS_SVR_DUAL");
    objective.traits.quadratic = loss.epsilon == 0;
    return objective;
  }
  if (name == "one-class") {
    Objective objective = objective_of(OneClass{}, "ONECLASS_SVM");
    objective.traits.nu = nu;
    return objective;
  }
  throw std::logic_error("there is no bundled loss " + name);
}

}  // namespace yoke::linear
