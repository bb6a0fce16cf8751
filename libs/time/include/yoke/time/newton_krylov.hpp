#pragma once

#include <memory>
#include <yoke/communicator.hpp>
#include <yoke/device.hpp>
#include <yoke/time/steady.hpp>

namespace yoke::stepping {

/// Pseudo-transient continuation with a step of its own in each element, and GMRES on differences of f. It works on the
/// solution in place. Collective.
std::unique_ptr<SteadySolver> make_newton_krylov(SteadyProblem& problem, const DeviceArray<double>& solution,
                                                 const ElementLayout& layout, const SteadySettings& settings,
                                                 const Communicator& ranks);

}  // namespace yoke::stepping
