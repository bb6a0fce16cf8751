#include <yoke/fr_solver/add_system.hpp>
#include <yoke/plugin.hpp>

#include "system.hpp"

YOKE_PLUGIN("passive-scalar", registry) {
  add_system<DyedGas, Dimensions<2>, Precisions<double>, Orders<3>>(
      registry, "passive-scalar", "The Navier-Stokes equations, with a passive scalar.");
}
