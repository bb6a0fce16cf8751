#include <yoke/fr_solver/add_system.hpp>
#include <yoke/plugin.hpp>

#include "system.hpp"

YOKE_PLUGIN("mhd", registry) {
  add_system<Mhd, Dimensions<3>, Precisions<double>, Orders<2, 3>>(
      registry, "mhd", "Ideal magnetohydrodynamics, with divergence cleaning.");
}
