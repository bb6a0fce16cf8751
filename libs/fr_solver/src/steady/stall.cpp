#include "steady/stall.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yoke::fr {
namespace {

/// Names the element that has most of the residual, if one stands out. Otherwise it is empty.
std::string worst_place(const SteadySolver& solver, const Discretisation& scheme, const Communicator& ranks) {
  constexpr double stands_out = 0.1;
  const std::vector<double> shares = solver.residual_shares();
  const auto worst = std::max_element(shares.begin(), shares.end());
  const double own = worst == shares.end() ? 0 : *worst;
  std::string sentence;
  if (own == ranks.max(own) && own >= stands_out) {
    const int element = static_cast<int>(worst - shares.begin());
    sentence = fmt::format("{:.0f}% of the last residual lies in {}: look at the mesh and the boundaries there.",
                           100 * own, scheme.part.describe(element));
  }
  const std::vector<std::string> all = ranks.all_gather(sentence);
  return *std::max_element(all.begin(), all.end());
}

}  // namespace

std::string explain_stall(const SteadySolver& solver, const SystemDescription& system, const Discretisation& scheme,
                          const Communicator& ranks) {
  constexpr double runaway = 10;
  const stepping::Setbacks& met = solver.report().setbacks;
  const auto in_most = [&](int count) { return 2 * count > met.iterations; };
  const auto steps = [&](int count) { return fmt::format("{} of the last {} steps", count, met.iterations); };
  const std::vector<double> growth = solver.growth();
  const auto grown = std::max_element(growth.begin(), growth.end());
  if (*grown > runaway) {
    return fmt::format(
        "{} has grown to {:.2g} times its typical size, so there may be no steady state. Check that what enters the "
        "domain can leave it: heat needs an outlet, or a wall that cools.",
        keys_of(system.conserved, scheme.settings.dim)[grown - growth.begin()], *grown);
  }
  std::string cause;
  if (in_most(met.unphysical)) {
    cause = steps(met.unphysical) + " led towards a state that is not physical, such as a vacuum.";
  } else if (in_most(met.unsolved)) {
    cause =
        fmt::format("GMRES fell short in {}. Raise {}.time.steady.krylov-vectors.", steps(met.unsolved), system.name);
  } else if (in_most(met.shortened) || solver.report().cfl < 1) {
    cause = fmt::format("{} had to be cut short, as they raised the residual, and the CFL number is {:.2g}.",
                        steps(met.shortened), solver.report().cfl);
  } else {
    cause = "Most of the last steps were taken whole, and the solution kept moving. Step in time to see if it settles.";
  }
  const std::string place = worst_place(solver, scheme, ranks);
  return place.empty() ? cause : cause + " " + place;
}

}  // namespace yoke::fr
