#pragma once

#include "plan/geometry.hpp"

// Tables for the Fourier method. Its window is the exponential of a semicircle (Barnett, Magland and af Klinteberg,
// SIAM J. Sci. Comput. 41, 2019), five cells wide on a grid of twice the slice's size, which is exact to 1e-4.
namespace yoke::tomo {

inline constexpr double window_radius = 2.5;
inline constexpr int window_steps_per_cell = 256;

/// The window at distances from 0 to just past its radius.
std::vector<double> window_table();

/// What undoes the window at 0 to `radius` pixels from the axis.
std::vector<double> deapodisation(int radius, int grid_length);

/// A projection's transform, as a line through the grid's origin at an angle in [0, pi).
template <class Real>
struct Spoke {
  Real cosine;
  Real sine;
  int projection;
  int sense;  ///< -1 if the projection was taken from the other side.
};

struct Spokes {
  std::vector<Spoke<double>> sorted;
  std::vector<int> first_in_sector;  ///< Of equal sectors of the half turn.
};

Spokes sort_spokes(const std::vector<View>& views);

}  // namespace yoke::tomo
