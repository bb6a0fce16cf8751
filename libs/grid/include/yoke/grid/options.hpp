#pragma once

#include <yoke/grid/decomposition.hpp>
#include <yoke/option.hpp>
#include <yoke/value.hpp>

namespace yoke::grid {

/// What a solver's steps are measured in: a time that ends at the key `end`, or their number, up to the key `steps`.
enum class Clock { Time, Steps };

/// The block of a GridSolver: the box, the end and the monitors, and then the solver's own keys.
Option solver_options(const std::string& name, const std::string& help, int dim, Clock clock,
                      const std::vector<Option>& own_keys);

/// The keys `cells`, `lower`, `upper` and `periodic`, and the box that they give.
std::vector<Option> box_keys(int dim);
Box read_box(const Value& options);

}  // namespace yoke::grid
