#pragma once

#include <map>

#include "monitors/wall_values.hpp"
#include "output/visible_cells.hpp"

namespace yoke::fr {

/// The shear, the heat flux and y+ on a wall, for its field files. They are found at the flux points, where the scheme
/// applies them, and each face's polynomial carries them to the nodes of its cell.
class WallFields {
 public:
  /// Values at one flux point: the shear's three components, the heat flux and y+.
  static constexpr int width = 5;

  /// Whether that boundary has any.
  static bool exist(const SchemeSettings& settings, int boundary);

  /// `nodes` are those of `boundary_cells`. It leaves out the arrays whose names are `taken`.
  WallFields(const MonitorInput& input, int boundary, const SamplePoints& nodes, const std::vector<PointArray>& taken);

  const BoundarySamples& samples() const { return values_.samples(); }
  const std::vector<PointArray>& arrays() const { return arrays_; }
  std::size_t device_bytes() const { return values_.device_bytes(); }
  void set_up(Field& field) { values_.set_up(field); }

  /// As [sample][value]. Collective.
  std::vector<double> measure(double time) const;
  /// From values in that layout, as [array][node][component].
  std::vector<double> at_nodes(const std::vector<double>& at_samples) const;

 private:
  struct Face {
    std::int64_t first_sample;
    std::int64_t first_node;
    const Matrix* to_nodes;
  };

  WallValues values_;
  std::vector<PointArray> arrays_;
  std::vector<int> first_values_;  ///< Of each array, among a flux point's.
  std::int64_t nodes_;
  std::map<std::pair<std::size_t, int>, Matrix> to_nodes_;  ///< By block, and by the first row of the face's pattern.
  std::vector<Face> faces_;
};

}  // namespace yoke::fr
