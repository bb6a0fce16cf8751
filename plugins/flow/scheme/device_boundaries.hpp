#pragma once

#include <yoke/launch.hpp>

#include "kernels/flux_kernels.hpp"
#include "scheme/device_mesh.hpp"

namespace yoke::flow {

/// All the boundaries of a block, applied in one launch, after one for each whose type is an extension's.
template <class Real, int Dim>
class DeviceBoundaries {
 public:
  /// Tuning spoils the slots.
  DeviceBoundaries(const Discretisation& scheme, const Block& block, const MeshTables<Real>& mesh,
                   const FluxKernels<Real, Dim>& kernels, Tuner& tuner)
      : physics_(scheme.flow.physics), launch_(kernels.boundaries), tables_{mesh, {}, {}, {}, {}, 0, true} {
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
      if (boundary.type == BoundaryType::Extension)
        extensions_.emplace_back(std::any_cast<FindGhosts<Real, Dim>>(boundary.find_ghosts), entries.size());
      entries.push_back({boundary.type, static_cast<int>(code.size())});
      code.insert(code.end(), boundary.values.code.begin(), boundary.values.code.end());
    }
    tables_.points = device_.keep("flow::boundary_points", points);
    tables_.boundaries = device_.keep("flow::boundaries", entries);
    tables_.code = device_.keep("flow::boundary_code", code);
    if (!extensions_.empty()) ghosts_ = DeviceArray<Ghost<double, Dim>>("flow::ghosts", count_);
    tables_.ghosts = ghosts_.data();
    block_size_ = choose_block_1d(tuner, std::string("flow ") + info(block.shape).name + " boundaries",
                                  describe_count(count_, "points"), [&](int size) {
                                    launch_({execution_space(), physics_, tables_, count_, size});
                                  });
  }

  void apply(const ExecutionSpace& space, double time, bool with_flux) const {
    BoundaryLaunch<Real, Dim> launch{space, physics_, tables_, count_, block_size_};
    launch.tables.time = time;
    launch.tables.with_flux = with_flux;
    for (const auto& [find_ghosts, boundary] : extensions_) find_ghosts(launch, boundary);
    launch_(launch);
  }

 private:
  const PhysicsSettings& physics_;
  decltype(FluxKernels<Real, Dim>::boundaries) launch_;
  std::vector<std::pair<FindGhosts<Real, Dim>, int>> extensions_;
  DeviceTables device_;
  DeviceArray<Ghost<double, Dim>> ghosts_;
  BoundaryTables<Real, Dim> tables_;
  std::int64_t count_ = 0;
  int block_size_ = 0;
};

}  // namespace yoke::flow
