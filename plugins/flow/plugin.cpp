#include <yoke/plugin.hpp>

#include "deck/options.hpp"
#include "solver.hpp"

YOKE_PLUGIN("flow", registry) { registry.add_solver<yoke::flow::FlowSolver>(yoke::flow::options()); }
