#include "system.hpp"

#include <gtest/gtest.h>

#include <yoke/fr/check_system.hpp>

TEST(System, HasSoundFluxesAndWaveSpeeds) {
  const std::vector<std::vector<double>> samples = {
      {1, 0, 0, 0, 1, 0.75, 1, 0, 0}, {0.125, 2, -1, 0.5, 0.1, 0.75, -1, 0.3, 0.2}, {3, 0, 0.1, 0, 5, 0, 0, 0, 0}};
  EXPECT_EQ(check_system<2>(Mhd<double, 2>{2, 1.5, 0}, samples), "");
  EXPECT_EQ(check_system<3>(Mhd<double, 3>{5.0 / 3, 3, 0}, samples), "");
}
