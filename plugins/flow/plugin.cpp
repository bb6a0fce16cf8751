#include <yoke/plugin.hpp>

#include "convert/command.hpp"
#include "deck/options.hpp"
#include "solver.hpp"

namespace yoke::flow {
namespace {

SolverType solver_with(const Parts& parts) {
  return {options(parts),
          [parts](const Value& values, const Environment& environment) {
            return std::make_unique<FlowSolver>(values, environment, parts);
          },
          [parts](const std::any& part) { return solver_with(parts.with(part)); }};
}

}  // namespace
}  // namespace yoke::flow

YOKE_PLUGIN("flow", registry) {
  registry.add_solver(yoke::flow::solver_with({}));
  registry.add_command(yoke::flow::pyfr::convert_command());
}
