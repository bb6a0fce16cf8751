#pragma once

#include <memory>
#include <yoke/device.hpp>

#include "kernels/tables.hpp"
#include "scheme/block.hpp"

namespace yoke::flow {

template <class Real>
struct StageArguments {
  const ExecutionSpace& space;
  const ReferenceLine& line;
  const PhysicsSettings& physics;
  const MeshTables<Real>& mesh;
  StageTables<Real> stage;
  FaultFlag fault;
};

/// The two halves of a stage, for one block: see scheme/link.hpp.
template <class Real>
class StageKernels {
 public:
  virtual ~StageKernels() = default;
  virtual void compute_fluxes(const StageArguments<Real>& with, const ElementRange& range) const = 0;
  virtual void update(const StageArguments<Real>& with, const ElementRange& range) const = 0;
  /// See Recording.
  virtual bool can_be_recorded() const { return true; }
};

/// For the tuner: what a kernel's best launch depends on.
template <class Real>
std::string describe_work(const StageArguments<Real>& with, const Block& block, int elements) {
  const ReferenceElement& element = block.reference;
  return std::to_string(element.point_count()) + " points, " + std::to_string(element.flux_point_count()) +
         " for fluxes, " + std::to_string(element.face_rows()) + " on faces, " +
         (with.physics.viscous ? "viscous, " : "inviscid, ") + (with.mesh.any_curved ? "curved, " : "affine, ") +
         (sizeof(Real) == sizeof(float) ? "single, " : "double, ") + describe_count(elements, "elements");
}

}  // namespace yoke::flow
