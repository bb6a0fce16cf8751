#pragma once

#include <optional>
#include <yoke/expression.hpp>

#include "deck/physics_kinds.hpp"
#include "element/line.hpp"
#include "element/reference.hpp"
#include "mesh/geometry.hpp"
#include "physics/kinds.hpp"
#include "time/tableau.hpp"

namespace yoke::flow {

struct Boundary {
  BoundaryType type;
  Role role;
  Program values;             ///< Writes to the places of GivenValue, or for an extension in the order of its keys.
  std::any find_ghosts = {};  ///< An extension's FindGhosts.
};

/// All that a deck says but its mesh and monitors, checked and compiled.
struct Case {
  int dim = 0;
  int order = 0;
  ReferenceLine line{};
  AntiAliasing anti_aliasing;
  bool general_kernels = false;
  std::optional<FilterSettings> filter;
  PhysicsSettings physics;
  std::any flux_kernels;  ///< FluxKernels, if the Riemann solver is an extension's.
  Program initial;        ///< Writes to the places of GivenValue.
  bool project_initial = false;
  std::vector<Boundary> boundaries;
  std::optional<Program> source;  ///< Writes one term for each conserved variable.
  Tableau tableau;
  std::optional<double> dt;  ///< Without it, the step comes from a CFL estimate.
  double cfl = 0;
  std::optional<StepControl> control;
  double end = 0;
  bool overlap = true;
};

/// The names that a deck's expressions can use in that many dimensions.
Scope make_scope(const Value& options, int dim);

/// Refuses an interval of which the run would take too many.
void check_step_count(const Value& interval, double end);

Case read_case(const Value& options, int dim, Precision precision, const PhysicsKinds& kinds);

}  // namespace yoke::flow
