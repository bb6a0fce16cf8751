#pragma once

#include <yoke/fr/system/members.hpp>
#include <yoke/fr_solver/deck/boundary_type.hpp>
#include <yoke/fr_solver/monitors/monitors.hpp>

namespace yoke::fr {

/// All that makes a solver of a system. `define_solver` fills in everything but `compile`.
struct SolverDefinition {
  SystemDescription system;
  std::string help;
  bool diffuses = false;
  bool has_entropy = false;
  bool is_fluid = false;  ///< Whether it has a `fluid_layout`.
  bool has_eddy_viscosity = false;
  std::vector<std::string> two_point_fluxes = {};
  std::vector<BoundaryKind> boundaries = {};
  std::vector<MonitorKind> monitors = {};
  /// Reads the system's parameters from the solver's block, and gives its kernels.
  std::function<CompiledSystem(const Value& options, int dim, Precision precision)> compile = {};
  /// What the log calls the equations, where the solver's name does not say enough.
  std::function<std::string(const Value& options)> title = {};
  /// For the advice after a blow-up. It gets this rank's initial primitive variables, at one point of each element.
  /// Collective.
  std::function<bool(const Value& options, int dim, const std::vector<double>& primitives, const Communicator& ranks)>
      may_have_shocks = {};
  /// Those that a third party's system has, for the log.
  std::optional<std::vector<std::string>> optional_members = {};

  /// For a solver whose variables depend on its deck: a name for those that a block chooses.
  std::function<std::string(const Value& options)> variable_set = {};
  /// With that: the solver of another block, from whose run this one can start. The conversions to their primitive
  /// variables must not read the fixed fields.
  std::function<SolverDefinition(const Value& options)> for_block = {};

  /// A sentence that says so, if a checkpoint with this earlier block has other variables.
  std::optional<std::string> other_variables_in(const Value& earlier, const Value& options) const;
  /// The name must be that of one of its types.
  const BoundaryKind& boundary_kind(const std::string& name) const;
  /// Adds `dirichlet`, `outflow` and, if it diffuses, `neumann`, unless the system has types of those names.
  void add_common_boundaries();
  /// Adds an extension's MonitorKind or BoundaryKind. Throws std::invalid_argument for another part, or a name that is
  /// taken.
  void extend(const std::any& part);
};

/// The solver's block of a deck. Throws std::invalid_argument if the system's names cannot serve as its keys.
Option solver_options(const SolverDefinition& definition);

/// Throws std::invalid_argument unless the names have this many components.
void check_component_count(const char* member, const Variables& variables, int dim, int count);

/// `System` may be of any precision and dimension.
template <class System>
SolverDefinition define_solver(const std::string& name, const std::string& help) {
  SolverDefinition definition{{name, System::conserved_variables(), System::conserved_variables(), {}, {}},
                              help,
                              is_diffusive<System>,
                              has_entropy<System>,
                              has_fluid_layout<System>,
                              fr::has_eddy_viscosity<System>};
  if constexpr (has_primitive_variables<System>) definition.system.primitive = System::primitive_variables();
  if constexpr (has_fixed_fields<System>) definition.system.fixed = System::fixed_fields();
  if constexpr (has_split_form<System>) definition.two_point_fluxes = System::two_point_fluxes();
  definition.system.needs_subcells = has_needs_subcells<System>;
  definition.system.has_shock_viscosity = has_shock_viscosity<System>;
  if constexpr (has_options<System>) definition.system.keys = System::options();
  if constexpr (has_boundary_types<System>) {
    int number = 0;
    for (const BoundaryType& type : System::boundary_types()) {
      // One that builds on another system's types need not have its wall model or its integrands.
      if ((has_wall_model<System> || type.sample_height.empty()) &&
          (has_boundary_integrands<System> || !type.has_integrals))
        definition.boundaries.emplace_back(type, number);
      ++number;
    }
  }
  definition.monitors = bundled_monitors(definition.system, has_loads<System>);
  if (definition.is_fluid) definition.monitors.insert(definition.monitors.begin(), forcing_kind());
  return definition;
}

}  // namespace yoke::fr
