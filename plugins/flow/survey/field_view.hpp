#pragma once

#include <functional>

#include "scheme/device_mesh.hpp"

namespace yoke::flow {

/// What a surveyor may see of a field.
template <class Real>
struct FieldView {
  struct Part {
    MeshTables<Real> mesh;
    std::int64_t offset;
    int elements;
    int line_points;  ///< See GradientRule.
  };

  PhysicsSettings physics;
  std::vector<Part> blocks;
  /// Gives the solution. For a gradient it first brings the values on the faces to this time.
  std::function<const Real*(double time, bool for_gradient)> solution;
};

}  // namespace yoke::flow
