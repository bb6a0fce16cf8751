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
};

/// A boundary type as a solver keeps it.
struct BoundaryKind {
  BoundaryKind(const BoundaryType& type, int own_number)
      : options(Option::group(type.name, type.help, keys_for(type.values))),
        values(type.values),
        role(type.role),
        number(own_number) {}

  Option options;
  Variables values;
  Role role;
  int number;  ///< Its place among the system's types, or a CommonBoundary.
  /// For an extension's: gives its FindGhosts, from the solver's block.
  std::function<std::any(const Value& options, int dim, Precision precision)> compile;
};

}  // namespace yoke::fr
