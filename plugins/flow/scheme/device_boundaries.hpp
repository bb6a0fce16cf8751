#pragma once

#include <yoke/device.hpp>

#include "kernels/boundary_kernel.hpp"
#include "scheme/discretisation.hpp"

namespace yoke::flow {

/// All the boundaries of a rank, applied in one launch.
template <class Real, int Dim>
class DeviceBoundaries {
 public:
  DeviceBoundaries(const ExecutionSpace& space, const Discretisation& scheme)
      : physics_(scheme.flow.physics),
        faces_(to_device(space, "flow::boundary_faces", scheme.faces.boundary_faces)),
        points_(static_cast<std::int64_t>(faces_.size()) * power(scheme.flow.line.points, Dim - 1)) {
    std::vector<BoundaryEntry> entries;
    std::vector<Instruction> code;
    for (const Boundary& boundary : scheme.flow.boundaries) {
      entries.push_back({boundary.type, static_cast<int>(code.size())});
      code.insert(code.end(), boundary.values.code.begin(), boundary.values.code.end());
    }
    entries_ = to_device(space, "flow::boundaries", entries);
    code_ = to_device(space, "flow::boundary_code", code);
  }

  void apply(const ExecutionSpace& space, const MeshTables<Real>& mesh, double time, bool with_flux) const {
    if (points_ == 0) return;
    Kokkos::parallel_for(
        "flow::boundaries", Range(space, 0, points_),
        BoundaryKernel<Real, Dim>{mesh, physics_, faces_.data(), entries_.data(), code_.data(), time, with_flux});
  }

 private:
  Physics<double> physics_;
  DeviceArray<BoundaryFace> faces_;
  std::int64_t points_;
  DeviceArray<BoundaryEntry> entries_;
  DeviceArray<Instruction> code_;
};

}  // namespace yoke::flow
