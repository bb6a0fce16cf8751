#pragma once

#include <yoke/communicator.hpp>
#include <yoke/fr/sampling/locate.hpp>
#include <yoke/fr/sampling/sampler.hpp>

namespace yoke::fr {

/// Where to put planes across an axis, rising. In a mesh of layers they pass through the solution points. In any other
/// they have equal numbers of solution points between them. Collective.
std::vector<double> natural_heights(const Discretisation& scheme, int axis, const Communicator& ranks);

/// Means over planes across an axis, or over lines in 2D, of what is given at the solution points. Every call is
/// collective.
class PlaneMeans {
 public:
  PlaneMeans(const Discretisation& scheme, int axis, std::vector<double> heights, const Communicator& ranks);

  const std::vector<double>& heights() const { return heights_; }
  bool cuts_the_mesh(std::size_t plane) const { return areas_[plane] > 0; }
  /// From `count` values at each point to their means, as [plane][value].
  std::vector<double> of(const BlockValues& values, int count) const;

 private:
  /// What an element's points add to the integral over a plane.
  struct Cut {
    int element;
    std::size_t plane;
    std::vector<double> weights;
  };

  bool cut_through_solution_points(int axis, const BoundingBox& extent);
  void cut_by_quadrature(int axis, const BoundingBox& extent);

  const Discretisation* scheme_;
  Communicator ranks_;
  std::vector<double> heights_;
  std::vector<Cut> cuts_;
  std::vector<double> areas_;  ///< Of each plane, up to a factor.
};

}  // namespace yoke::fr
