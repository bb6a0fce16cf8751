#pragma once

#include <yoke/fr_solver/deck/definition.hpp>
#include <yoke/registry.hpp>

namespace yoke::fr {

/// For `Registry::add_solver`. It takes monitors and boundary types from extensions.
SolverType solver_type(const SolverDefinition& definition);

}  // namespace yoke::fr
