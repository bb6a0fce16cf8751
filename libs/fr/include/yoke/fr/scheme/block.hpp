#pragma once

#include <yoke/element/reference.hpp>
#include <yoke/fr/scheme/metric_layout.hpp>
#include <yoke/fr/scheme/settings.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::fr {

/// All the sponges in a block, as one.
struct Sponge {
  std::vector<int> places;        ///< Of each element among those that it acts on, or -1. Empty if there are none.
  std::vector<double> strengths;  ///< As [place][point].
  std::vector<double> targets;  ///< The conserved variables, as [place][variable][point], or once if they are uniform.
};

/// A rank's elements of one shape, with their scheme. Within it, elements count from its first.
struct Block : ElementBlock {
  Block(const ElementBlock& elements, const Partition& part, const SchemeSettings& settings, int trace_points);

  std::int64_t point_count() const { return std::int64_t{count} * reference.point_count(); }
  /// The solution points, and then the flux points.
  std::vector<Point> sample_points() const;

  ReferenceElement reference;
  CurvedLayout layout;
  bool fused;                   ///< Whether the kernels for quads and hexes take it.
  bool packed;                  ///< Whether the kernels with vector instructions take it, in place of any others.
  std::vector<int> curved;      ///< For each element, its place among those that are not affine, or -1.
  std::vector<int> high_order;  ///< The same among those with node offsets.
  std::int64_t offset = 0;      ///< Where it starts in a register.
  int curved_count = 0;
  int high_order_count = 0;
  Sponge sponge;
  std::vector<EddyPoint> eddy_points;
};

}  // namespace yoke::fr
