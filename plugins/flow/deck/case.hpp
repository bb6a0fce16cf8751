#pragma once

#include <optional>
#include <yoke/expression.hpp>

#include "element/line.hpp"
#include "element/reference.hpp"
#include "mesh/geometry.hpp"
#include "physics/kinds.hpp"
#include "time/schedule.hpp"
#include "time/tableau.hpp"

namespace yoke::flow {

struct Boundary {
  BoundaryType type;
  Program values;  ///< Writes to the places of GivenValue.
};

struct Integrals {
  Cadence cadence;
  std::vector<std::string> names;
  std::vector<Program> passes;
};

struct Probes {
  Cadence cadence;
  std::vector<Value> entries;
  std::vector<Point> points;
};

/// All that a deck says but its mesh, checked and compiled.
struct Case {
  int dim = 0;
  int order = 0;
  ReferenceLine line{};
  AntiAliasing anti_aliasing;
  bool general_kernels = false;
  std::optional<FilterSettings> filter;
  PhysicsSettings physics;
  Program initial;  ///< Writes to the places of GivenValue.
  bool project_initial = false;
  std::vector<Boundary> boundaries;
  std::optional<Program> source;  ///< Writes one term for each conserved variable.
  Tableau tableau;
  std::optional<double> dt;  ///< Without it, the step comes from a CFL estimate.
  double cfl = 0;
  std::optional<StepControl> control;
  double end = 0;
  Integrals integrals;
  Probes probes;
  bool overlap = true;
};

/// The names that a deck's expressions can use in that many dimensions.
Scope make_scope(const Value& options, int dim);

Case read_case(const Value& options, int dim);

}  // namespace yoke::flow
