#include "time/tableau.hpp"

#include <stdexcept>

namespace yoke::flow {
namespace {

/// The classical scheme. With stage states U1, U2 and U3, the new solution is (U1 + 2 U2 + U3 - u) / 3 + dt k4 / 6.
Tableau classical_rk4() {
  return {4,
          {{0, 1, 0.5, 0, {}},
           {1, 2, 0.5, 0.5, {{0, 1}}},
           {2, 3, 1, 0.5, {{0, 1}}},
           {3, 0, 1.0 / 6, 1, {{0, -1.0 / 3}, {1, 1.0 / 3}, {2, 2.0 / 3}}}}};
}

/// Shu and Osher (1988).
Tableau tvd_rk3() {
  return {2, {{0, 1, 1, 0, {}}, {1, 1, 0.25, 1, {{0, 0.75}}}, {1, 0, 2.0 / 3, 0.5, {{0, 1.0 / 3}}}}};
}

/// RK4(3)5[2R+]C of Kennedy, Carpenter and Lewis (2000). A stage's state is the running sum plus a dt k, and the sum
/// then gains b dt k. The next stage recovers that gain from the difference of the two registers.
Tableau low_storage_rk45() {
  constexpr double a[] = {970286171893.0 / 4311952581923, 6584761158862.0 / 12103376702013,
                          2251764453980.0 / 15575788980749, 26877169314380.0 / 34165994151039};
  constexpr double b[] = {1153189308089.0 / 22510343858157, 1772645290293.0 / 4653164025191,
                          -1672844663538.0 / 4480602732383, 2114624349019.0 / 3568978502595,
                          5198255086312.0 / 14908931495163};
  Tableau tableau{2, {{0, 0, a[0], 0, {}, 1}}};
  double summed = 0;
  for (int i = 1; i < 5; ++i) {
    const bool last = i == 4;
    tableau.stages.push_back(
        {0, 0, last ? b[i] : a[i], summed + a[i - 1], {{1, 1 - b[i - 1] / a[i - 1]}}, last ? -1 : 1});
    summed += b[i - 1];
  }
  return tableau;
}

}  // namespace

Tableau make_tableau(const std::string& scheme) {
  if (scheme == "rk4") return classical_rk4();
  if (scheme == "tvd-rk3") return tvd_rk3();
  if (scheme == "rk45") return low_storage_rk45();
  throw std::logic_error("no Runge-Kutta scheme " + scheme);
}

}  // namespace yoke::flow
