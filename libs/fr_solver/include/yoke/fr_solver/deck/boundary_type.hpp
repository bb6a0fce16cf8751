#pragma once

#include <any>
#include <functional>
#include <yoke/context.hpp>
#include <yoke/fr/system/types.hpp>
#include <yoke/fr_solver/model/description.hpp>

namespace yoke::fr {

/// One `type` that a deck can give a boundary.
struct BoundaryType {
  std::string name;
  std::string help;
  Variables values = {};  ///< Its keys. The system's `boundary` gets their components in this order.
  Role role = Role::BoundaryNoDiffusion;
  /// The name of the vector among its values to which inflow turbulence is added, if it takes that.
  std::string inflow_velocity = {};
  /// For a modelled wall: the key of the height at which the system's `wall_model` gets the flow.
  std::string sample_height = {};
  /// For a wall that can slide: the name of the vector among its values that is its velocity.
  std::string wall_velocity = {};
  /// For a far field: the key of the pressure that the coefficients of `forces` subtract.
  std::string free_stream_pressure = {};
  /// Whether its values have the integrals of the system's `boundary_integrands`, from `first_boundary_integral` on.
  bool has_integrals = false;
  /// The name of the vector among its values that gives the direction of its inflow, unless it is 0.
  std::string inflow_direction = {};
};

/// A boundary type as a solver keeps it.
struct BoundaryKind {
  BoundaryKind(const BoundaryType& type, int own_number)
      : options(Option::group(type.name, type.help, keys_for(type.values))),
        values(type.values),
        role(type.role),
        inflow_velocity(type.inflow_velocity),
        sample_height(type.sample_height),
        wall_velocity(type.wall_velocity),
        free_stream_pressure(type.free_stream_pressure),
        has_integrals(type.has_integrals),
        inflow_direction(type.inflow_direction),
        number(own_number) {}

  /// Where the variable of that name starts among its values, or -1.
  int place_of(const std::string& name, int dim) const {
    int first = 0;
    for (const Variable& value : values) {
      if (value.name == name) return first;
      first += value.components(dim);
    }
    return -1;
  }

  Option options;
  Variables values;
  Role role;
  std::string inflow_velocity;
  std::string sample_height;
  std::string wall_velocity;
  std::string free_stream_pressure;
  bool has_integrals;
  std::string inflow_direction;
  int number;  ///< Its place among the system's types, or a CommonBoundary.
  /// For an extension's: gives its FindGhosts, from the solver's block.
  std::function<std::any(const Value& options, int dim, Precision precision)> compile;
};

}  // namespace yoke::fr
