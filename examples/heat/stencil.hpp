#pragma once

#include <yoke/host_device.hpp>

/// The temperature's change over one step, where `fourier` is diffusivity dt / dx^2. It is stable up to 1/2.
YOKE_HOST_DEVICE inline double change_in_step(double left, double centre, double right, double fourier) {
  return fourier * (left - 2 * centre + right);
}
