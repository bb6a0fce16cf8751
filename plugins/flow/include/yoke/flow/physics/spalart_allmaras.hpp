#pragma once

#include <yoke/fr/system.hpp>

// The negative Spalart-Allmaras model with no trip term (Allmaras, Johnson and Spalart, ICCFD7-1902, 2012), in that
// paper's symbols. chi is the model's variable over the kinematic viscosity.
namespace yoke::flow::spalart_allmaras {

inline constexpr double c_b1 = 0.1355, c_b2 = 0.622, sigma = 2.0 / 3, kappa = 0.41;
inline constexpr double c_w1 = c_b1 / (kappa * kappa) + (1 + c_b2) / sigma, c_w2 = 0.3, c_w3 = 2;
inline constexpr double c_v1 = 7.1, c_v2 = 0.7, c_v3 = 0.9;
inline constexpr double c_t3 = 1.2, c_t4 = 0.5;
inline constexpr double c_n1 = 16;
inline constexpr double r_limit = 10;

/// chi f_v1: the eddy viscosity over the molecular one. It is 0 where chi is negative.
template <class Real>
YOKE_INLINE Real viscosity_ratio(Real chi) {
  using namespace fr;
  const Real positive = maximum(chi, Real(0));
  const Real cube = positive * positive * positive;
  return positive * cube / (cube + Real(c_v1 * c_v1 * c_v1));
}

/// (1 + chi f_n) / sigma: the variable's own diffusivity over the molecular viscosity. It is positive for every chi.
template <class Real>
YOKE_INLINE Real diffusion_ratio(Real chi) {
  using namespace fr;
  const Real negative = minimum(chi, Real(0));
  const Real cube = negative * negative * negative;
  return Real(1 / sigma) * (1 + chi * (Real(c_n1) + cube) / (Real(c_n1) - cube));
}

/// Production less destruction, over the variable itself.
template <class Real>
YOKE_INLINE Real growth_rate(Real chi, Real viscosity, Real vorticity, Real distance) {
  using namespace fr;
  const Real wall_rate = chi * viscosity / (distance * distance);
  const Real if_negative = Real(c_b1 * (1 - c_t3)) * vorticity + Real(c_w1) * wall_rate;

  const Real positive = maximum(chi, Real(0));
  const Real f_v2 = 1 - positive / (1 + viscosity_ratio(chi));
  const Real mixing_rate = maximum(wall_rate, Real(0)) * Real(1 / (kappa * kappa));
  // The modified vorticity stays above a tenth of the vorticity.
  const Real s_bar = mixing_rate * f_v2;
  const Real tiny = Real(1e-30) * viscosity / (distance * distance);
  const Real bounded = vorticity * (Real(c_v2 * c_v2) * vorticity + Real(c_v3) * s_bar) /
                       maximum(Real(c_v3 - 2 * c_v2) * vorticity - s_bar, tiny);
  const Real s_tilde = vorticity + select(s_bar < Real(-c_v2) * vorticity, bounded, s_bar);

  const auto sixth_power = [](Real x) { return (x * x * x) * (x * x * x); };
  const Real r = mixing_rate / maximum(s_tilde, mixing_rate * Real(1 / r_limit) + tiny);
  const Real g = r + Real(c_w2) * (sixth_power(r) - r);
  const Real c_w3_6 = sixth_power(Real(c_w3));
  const Real f_w = g * pow((1 + c_w3_6) / (sixth_power(g) + c_w3_6), Real(1.0 / 6));
  const Real f_t2 = Real(c_t3) * exp(Real(-c_t4) * minimum(chi * chi, Real(200)));
  const Real if_positive =
      Real(c_b1) * (1 - f_t2) * s_tilde - (Real(c_w1) * f_w - Real(c_b1 / (kappa * kappa)) * f_t2) * wall_rate;
  return select(chi < 0, if_negative, if_positive);
}

}  // namespace yoke::flow::spalart_allmaras
