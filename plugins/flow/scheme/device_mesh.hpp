#pragma once

#include <yoke/exchange.hpp>

#include "kernels/tables.hpp"
#include "scheme/discretisation.hpp"
#include "scheme/metrics.hpp"

namespace yoke::flow {

/// The arrays behind MeshTables.
template <class Real>
class DeviceMesh {
 public:
  DeviceMesh(const ExecutionSpace& space, const Discretisation& scheme)
      : slot_size_(static_cast<std::size_t>(scheme.flow.dim + 2) * power(scheme.flow.line.points, scheme.flow.dim - 1)),
        own_(to_device(space, "flow::own_links", scheme.faces.own)),
        other_(to_device(space, "flow::other_links", scheme.faces.other)),
        affine_metrics_(to_device(space, "flow::affine_metrics", affine_metrics<Real>(scheme.part))),
        curved_(to_device(space, "flow::curved_places", scheme.curved)),
        curved_metrics_(to_device(space, "flow::curved_metrics",
                                  curved_metrics<Real>(scheme.part, scheme.curved, scheme.flow.line))),
        corners_(to_device(space, "flow::corners", flat_corners(scheme.part))),
        line_(to_device(space, "flow::reference_line", std::vector{scheme.flow.line})),
        slots_("flow::slots", scheme.faces.slots * slot_size_) {}

  MeshTables<Real> tables() const {
    return {own_.data(),    other_.data(),          affine_metrics_.data(),
            curved_.data(), curved_metrics_.data(), corners_.data(),
            line_.data(),   slots_.data(),          curved_metrics_.size() > 0};
  }

  std::vector<Message> messages(const std::vector<SlotRange>& ranges) const {
    std::vector<Message> result;
    result.reserve(ranges.size());
    for (const SlotRange& range : ranges) {
      result.emplace_back(range.rank, slots_, range.first * slot_size_, range.count * slot_size_);
    }
    return result;
  }

 private:
  static std::vector<double> flat_corners(const MeshPart& part) {
    std::vector<double> coordinates;
    for (const Element& element : part.elements) {
      for (int corner = 0; corner < 1 << part.dim; ++corner) {
        coordinates.insert(coordinates.end(), element.corners[corner].begin(),
                           element.corners[corner].begin() + part.dim);
      }
    }
    return coordinates;
  }

  std::size_t slot_size_;
  DeviceArray<Link> own_;
  DeviceArray<Link> other_;
  DeviceArray<Real> affine_metrics_;
  DeviceArray<int> curved_;
  DeviceArray<Real> curved_metrics_;
  DeviceArray<double> corners_;
  DeviceArray<ReferenceLine> line_;
  DeviceArray<Real> slots_;
};

}  // namespace yoke::flow
