#include <yoke/plugin.hpp>

#include "commands/commands.hpp"
#include "losses/bundled.hpp"

namespace yoke::linear {
namespace {

Option loss_keys() {
  return Option::group("linear", "Linear classification and regression, by coordinate descent that cannot diverge.",
                       {Option::choice("loss", "The first three classify, and the others regress.", bundled_losses)
                            .defaults_to("squared-hinge"),
                        Option::number("epsilon", "The error that the epsilon-insensitive losses ignore.")
                            .between(0, 1e30)
                            .defaults_to("0.1")});
}

Objective make_objective(const Value& options) {
  return bundled_objective(options["loss"].text(), options["epsilon"].number());
}

}  // namespace
}  // namespace yoke::linear

YOKE_PLUGIN("linear", registry) {
  using namespace yoke::linear;
  registry.add_solver(solver_type(loss_keys(), make_objective));
  registry.add_command({"train", "Train a linear model, from LIBLINEAR's command line", run_train});
  registry.add_command({"predict", "Apply a linear model, from LIBLINEAR's command line", run_predict});
}
