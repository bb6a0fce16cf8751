#include <stdexcept>
#include <yoke/time/tableau.hpp>

namespace yoke::stepping {
namespace {

/// The classical scheme. With stage states U1, U2 and U3, the new solution is (U1 + 2 U2 + U3 - u) / 3 + dt k4 / 6.
Tableau classical_rk4() {
  return {4,
          {{0, 1, 0.5, 0, {}},
           {1, 2, 0.5, 0.5, {{0, 1}}},
           {2, 3, 1, 0.5, {{0, 1}}},
           {3, 0, 1.0 / 6, 1, {{0, -1.0 / 3}, {1, 1.0 / 3}, {2, 2.0 / 3}}}},
          4,
          2.78};
}

/// Shu and Osher (1988).
Tableau tvd_rk3() {
  return {2, {{0, 1, 1, 0, {}}, {1, 1, 0.25, 1, {{0, 0.75}}}, {1, 0, 2.0 / 3, 0.5, {{0, 1.0 / 3}}}}, 3, 2.51};
}

/// A two-register pair of Kennedy, Carpenter and Lewis (2000). A stage's state is the running sum plus a dt k, and the
/// sum then gains b dt k.
struct LowStoragePair {
  std::vector<double> a;
  std::vector<double> b;
  std::vector<double> embedded_b;
  double stable_radius;
};

/// RK3(2)4[2R+]C
const LowStoragePair rk34 = {
    {11847461282814.0 / 36547543011857, 3943225443063.0 / 7078155732230, -346793006927.0 / 4029903576067},
    {1017324711453.0 / 9774461848756, 8237718856693.0 / 13685301971492, 57731312506979.0 / 19404895981398,
     -101169746363290.0 / 37734290219643},
    {15763415370699.0 / 46270243929542, 514528521746.0 / 5659431552419, 27030193851939.0 / 9429696342944,
     -69544964788955.0 / 30262026368149},
    2.78};

/// RK4(3)5[2R+]C
const LowStoragePair rk45 = {
    {970286171893.0 / 4311952581923, 6584761158862.0 / 12103376702013, 2251764453980.0 / 15575788980749,
     26877169314380.0 / 34165994151039},
    {1153189308089.0 / 22510343858157, 1772645290293.0 / 4653164025191, -1672844663538.0 / 4480602732383,
     2114624349019.0 / 3568978502595, 5198255086312.0 / 14908931495163},
    {1016888040809.0 / 7410784769900, 11231460423587.0 / 58533540763752, -1563879915014.0 / 6823010717585,
     606302364029.0 / 971179775848, 1097981568119.0 / 3980877426909},
    3.6};

/// Each stage recovers the sum's gain from the difference of the two registers.
Tableau in_two_registers(const LowStoragePair& pair) {
  const auto count = static_cast<int>(pair.b.size());
  Tableau tableau{2, {{0, 0, pair.a[0], 0, {}, 1}}, count - 1, pair.stable_radius};
  double summed = 0;
  for (int i = 1; i < count; ++i) {
    const bool last = i == count - 1;
    tableau.stages.push_back({0,
                              0,
                              last ? pair.b[i] : pair.a[i],
                              summed + pair.a[i - 1],
                              {{1, 1 - pair.b[i - 1] / pair.a[i - 1]}},
                              last ? -1 : 1});
    summed += pair.b[i - 1];
  }
  return tableau;
}

/// With each stage in a register of its own, the error is one sum over them, and no kernel of a stage does more work.
Tableau with_error_estimate(const LowStoragePair& pair) {
  Tableau tableau = in_two_registers(pair);
  const auto count = static_cast<int>(pair.b.size());
  const int sum = count + 1;
  tableau.registers = count + 2;
  tableau.result = count;
  double later_weights = 0;
  for (int i = count - 1; i >= 0; --i) {
    Stage& stage = tableau.stages[i];
    stage.input = i;
    stage.output = i + 1;
    stage.keep_base = i == 0 || i == count - 1 ? -1 : sum;
    if (i > 0) stage.terms[0].source = i == 1 ? 0 : sum;
    // This stage's k is in its own output, and with the weight b in every later one.
    tableau.error.push_back({i + 1, (pair.b[i] - pair.embedded_b[i] - pair.b[i] * later_weights) / stage.step});
    later_weights += tableau.error.back().weight;
  }
  return tableau;
}

}  // namespace

Tableau make_tableau(const std::string& scheme, bool with_error) {
  if (scheme == "rk4") return classical_rk4();
  if (scheme == "tvd-rk3") return tvd_rk3();
  if (scheme != "rk34" && scheme != "rk45") throw std::logic_error("no Runge-Kutta scheme " + scheme);
  return (with_error ? with_error_estimate : in_two_registers)(scheme == "rk34" ? rk34 : rk45);
}

}  // namespace yoke::stepping
