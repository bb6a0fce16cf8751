#include <yoke/plugin.hpp>

#include "options.hpp"
#include "solver.hpp"

YOKE_PLUGIN_WITH_COMMANDS("tomo", "", registry) { registry.add_solver<yoke::tomo::TomoSolver>(yoke::tomo::options()); }
