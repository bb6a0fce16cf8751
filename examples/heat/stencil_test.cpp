#include "stencil.hpp"

#include <gtest/gtest.h>

TEST(Stencil, LeavesAStraightProfileAlone) { EXPECT_EQ(change_in_step(1, 2, 3, 0.25), 0); }

// The second derivative of x^2 is 2.
TEST(Stencil, IsExactForAParabola) { EXPECT_EQ(change_in_step(4, 9, 16, 0.25), 2 * 0.25); }
