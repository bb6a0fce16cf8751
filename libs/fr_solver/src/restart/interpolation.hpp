#pragma once

#include <functional>
#include <yoke/checkpoint.hpp>
#include <yoke/fr/sampling/sampler.hpp>

namespace yoke::fr {

/// A checkpoint's solution, at one of this rank's solution points. Its variables are those of the earlier mesh's
/// dimension.
struct InterpolatedPoint {
  std::size_t block;
  int element;  ///< Within its block.
  int point;
  Point position;
  const double* values;
  const double* element_means;  ///< Of the earlier element that holds it.
};

/// Calls `take` for each solution point, from several threads. A 2D solution is the same at every z. A point outside
/// the earlier mesh gets the values at its surface nearby. Gives the number of those.
double interpolate_solution(const CheckpointReader& checkpoint, const Partition& earlier_mesh, int variables,
                            const Discretisation& scheme, const std::function<void(const InterpolatedPoint&)>& take);

}  // namespace yoke::fr
