#include "system.hpp"

#include <gtest/gtest.h>

#include <yoke/fr/check_system.hpp>

TEST(System, HasSoundFluxesAndWaveSpeeds) {
  const DyedGas<double, 2> system{flow::NavierStokes<double, 2>(flow::PhysicsSettings{}), 1};
  EXPECT_EQ(check_system<2>(system, {{1, 0, 0, 1, 0.5}, {0.2, 2, -1, 0.1, 0}, {3, -0.5, 0.3, 5, 1}}), "");
}
