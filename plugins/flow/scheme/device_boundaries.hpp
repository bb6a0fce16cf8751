#pragma once

#include <yoke/launch.hpp>

#include "kernels/boundary_kernel.hpp"
#include "scheme/device_mesh.hpp"

namespace yoke::flow {

/// All the boundaries of a block, applied in one launch.
template <class Real, int Dim>
class DeviceBoundaries {
 public:
  /// Tuning spoils the slots.
  DeviceBoundaries(const Discretisation& scheme, const Block& block, const MeshTables<Real>& mesh, Tuner& tuner)
      : kernel_{mesh, Physics<double>(scheme.flow.physics), nullptr, nullptr, nullptr, 0, true} {
    std::vector<BoundaryPoint> points;
    for (const auto& [element, face, boundary] : scheme.faces.boundary_faces) {
      if (element < block.first || element >= block.first + block.count) continue;
      for (int row = block.reference.face_starts[face]; row < block.reference.face_starts[face + 1]; ++row) {
        points.push_back({element - block.first, boundary, row});
      }
    }
    count_ = static_cast<std::int64_t>(points.size());
    if (count_ == 0) return;
    std::vector<BoundaryEntry> entries;
    std::vector<Instruction> code;
    for (const Boundary& boundary : scheme.flow.boundaries) {
      entries.push_back({boundary.type, static_cast<int>(code.size())});
      code.insert(code.end(), boundary.values.code.begin(), boundary.values.code.end());
    }
    kernel_.points = device_.keep("flow::boundary_points", points);
    kernel_.boundaries = device_.keep("flow::boundaries", entries);
    kernel_.code = device_.keep("flow::boundary_code", code);
    block_size_ = choose_block_1d(
        tuner, std::string("flow ") + info(block.shape).name + " boundaries", describe_count(count_, "points"),
        [&](int size) { launch_1d("flow::boundaries", execution_space(), count_, size, kernel_); });
  }

  void apply(const ExecutionSpace& space, double time, bool with_flux) const {
    BoundaryKernel<Real, Dim> kernel = kernel_;
    kernel.time = time;
    kernel.with_flux = with_flux;
    launch_1d("flow::boundaries", space, count_, block_size_, kernel);
  }

 private:
  DeviceTables device_;
  BoundaryKernel<Real, Dim> kernel_;
  std::int64_t count_ = 0;
  int block_size_ = 0;
};

}  // namespace yoke::flow
