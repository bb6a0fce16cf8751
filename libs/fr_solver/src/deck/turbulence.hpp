#pragma once

#include <yoke/fr_solver/deck/definition.hpp>

// The keys `sponges`, `forcing` and `inflow-turbulence`, and a modelled wall's height.
namespace yoke::fr {

Option sponge_options(const SystemDescription& system);
Option inflow_turbulence_options();

/// Expressions of x, y and z, whose faults are blamed on this key.
Formulas read_formulas(const std::vector<Value>& entries, const Value& key, Scope& scope);

/// The scheme's boundaries must have been read.
void read_sponges_and_forcing(const SolverDefinition& definition, const Value& options, Scope& scope,
                              SchemeSettings& scheme);
void read_inflow_turbulence(const SolverDefinition& definition, const Value& options, Scope& scope,
                            SchemeSettings& scheme);

/// Of keys that do less on this mesh than their user may think. Collective.
std::vector<std::string> placement_warnings(const Value& options, const Discretisation& scheme,
                                            const Communicator& ranks);

}  // namespace yoke::fr
