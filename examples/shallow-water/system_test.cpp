#include "system.hpp"

#include <gtest/gtest.h>

#include <yoke/fr/check_system.hpp>

TEST(System, HasSoundFluxesAndWaveSpeeds) {
  EXPECT_EQ(check_system<2>(ShallowWater<double, 2>{9.81, 0}, {{1, 0, 0}, {0.1, 3, -2}, {4, -1, 0.5}}), "");
}
