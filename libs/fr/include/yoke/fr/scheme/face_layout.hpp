#pragma once

#include <yoke/fr/scheme/link.hpp>
#include <yoke/fr/scheme/settings.hpp>
#include <yoke/mesh/face_halo.hpp>

namespace yoke::fr {

/// Where each face of a rank's elements keeps its data: see link.hpp.
struct FaceLayout {
  FaceLayout(const Partition& part, const SchemeSettings& settings);

  std::vector<std::size_t> first_sides;  ///< Of each block.
  std::vector<Link> own;                 ///< By side: its trace and Role.
  std::vector<Link> other;  ///< The other side's trace, or its mirror on this rank, and the orientation to it.
  std::vector<BoundaryFace> boundary_faces;
  std::vector<HaloRange> shared;   ///< Own traces whose other side is on another rank.
  std::vector<HaloRange> mirrors;  ///< Copies of other ranks' traces.
  int traces = 0;
  FaceHalo entropy_bounds;  ///< Empty without the entropy filter.
};

}  // namespace yoke::fr
