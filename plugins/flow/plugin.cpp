#include <yoke/plugin.hpp>

#include "convert/command.hpp"
#include "deck/options.hpp"
#include "solver.hpp"

YOKE_PLUGIN("flow", registry) {
  registry.add_solver<yoke::flow::FlowSolver>(yoke::flow::options());
  registry.add_command(yoke::flow::pyfr::convert_command());
}
