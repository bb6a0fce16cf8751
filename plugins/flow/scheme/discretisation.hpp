#pragma once

#include "deck/case.hpp"
#include "mesh/part.hpp"
#include "scheme/face_layout.hpp"

namespace yoke::flow {

/// A probe that lies in one of this rank's elements.
struct ProbeSite {
  int probe;
  int element;
  double basis[3][max_line_points];
};

/// A case on one rank's part of the mesh, ready for the device.
struct Discretisation {
  Case flow;
  MeshPart part;
  FaceLayout faces;
  std::vector<int> curved;  ///< From `number_curved_elements`.
  std::vector<ProbeSite> probe_sites;

  /// What the device will hold, with numbers of `real_bytes` each.
  std::size_t device_bytes(std::size_t real_bytes) const;
};

}  // namespace yoke::flow
