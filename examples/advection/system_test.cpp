#include "system.hpp"

#include <gtest/gtest.h>

#include <yoke/fr/check_system.hpp>

// Each sample is c, and then the velocity.
TEST(System, HasSoundFluxesAndWaveSpeeds) {
  EXPECT_EQ(check_system<2>(ScalarTransport<double, 2>{0.1}, {{1, 2, -1}, {0.3, -0.5, 0}}), "");
}

TEST(System, DiffusesDownTheGradient) {
  const ScalarTransport<double, 2> system{0.25};
  const Vector<Vector<double, 1>, 2> rising_along_x = {{{{8}}, {{0}}}};
  EXPECT_EQ(system.diffusive_flux({}, rising_along_x, {{1, 0}})[0], -2);
}
