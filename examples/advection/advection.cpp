#include <yoke/fr_solver/add_system.hpp>
#include <yoke/plugin.hpp>

#include "system.hpp"

YOKE_PLUGIN("advection", registry) {
  add_system<ScalarTransport, Dimensions<2, 3>, Precisions<double>, Orders<1, 2, 3, 4>>(
      registry, "advection", "A scalar that is carried and diffuses.");
}
