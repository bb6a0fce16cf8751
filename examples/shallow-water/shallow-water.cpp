#include <yoke/fr_solver/add_system.hpp>
#include <yoke/plugin.hpp>

#include "system.hpp"

YOKE_PLUGIN("shallow-water", registry) {
  add_system<ShallowWater, Dimensions<2>, Precisions<double>, Orders<1, 2, 3, 4>, Packs::Yes>(
      registry, "shallow-water", "Shallow water over a flat, rotating bed.");
}
