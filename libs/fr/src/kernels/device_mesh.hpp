#pragma once

#include <yoke/fr/kernels/device_tables.hpp>
#include <yoke/fr/kernels/tables.hpp>
#include <yoke/fr/scheme/discretisation.hpp>

#include "scheme/metrics.hpp"
#include "scheme/positions.hpp"
#include "scheme/shock_widths.hpp"

namespace yoke::fr {

/// As `Equations` takes them.
inline std::vector<double> signed_filter_widths(const Discretisation& scheme, const Block& block) {
  if (scheme.settings.subgrid) return filter_widths(scheme.part, block);
  std::vector<double> widths = shock_widths(scheme, block);
  for (double& width : widths) width = -width;
  return widths;
}

inline std::vector<FluxPoint> flux_points_of(const ReferenceElement& element) {
  std::vector<FluxPoint> rows(element.flux_point_count());
  for (int face = 0; face < element.face_count(); ++face) {
    for (int row = element.face_starts[face]; row < element.face_starts[face + 1]; ++row) {
      std::copy_n(info(element.shape).faces[face].normal.begin(), 3, rows[row].normal);
      rows[row].face = static_cast<std::uint8_t>(face);
      rows[row].point = static_cast<std::uint8_t>(row - element.face_starts[face]);
      for (int k = 0; k < 8; ++k)
        rows[row].across[k] = static_cast<std::uint8_t>(element.across[k * element.flux_point_count() + row]);
    }
  }
  return rows;
}

inline ShapeTables upload_shape(const Block& block, DeviceTables& device) {
  const ReferenceElement& element = block.reference;
  return {element.point_count(),
          element.quadrature_point_count(),
          static_cast<int>(info(block.shape).corners.size()),
          element.face_count(),
          element.flux_point_count(),
          block.layout.trace_points,
          device.keep("fr::flux_points", flux_points_of(element)),
          device.keep("fr::weights", element.weights),
          device.keep("fr::corner_weights", corner_weights(block)),
          device.keep_sparse("fr::to_faces", element.to_faces),
          device.keep_sparse("fr::gradient", element.gradient)};
}

/// The neighbours' entropy bounds and the fixed traces are the whole rank's.
template <class Real>
MeshTables<Real> upload_mesh(const Discretisation& scheme, const Block& block, Real* neighbour_bounds,
                             const Real* fixed_traces, DeviceTables& device) {
  const FaceLayout& faces = scheme.faces;
  const auto by_side = [&](const char* label, const auto& all) {
    const auto first =
        all.begin() + static_cast<std::ptrdiff_t>(all.empty() ? 0 : faces.first_sides[scheme.block_of(block.first)]);
    return device.keep(
        label, std::vector(first, first + (all.empty() ? 0 : std::ptrdiff_t{block.count} * block.layout.faces)));
  };
  return {by_side("fr::own_links", faces.own),
          by_side("fr::other_links", faces.other),
          device.keep("fr::affine_metrics", affine_metrics<Real>(scheme.part, block)),
          device.keep("fr::curved_places", block.curved),
          device.keep("fr::curved_metrics", curved_metrics<Real>(scheme.part, block)),
          device.keep("fr::corners", corner_positions(scheme.part, block)),
          device.keep("fr::high_order_places", block.high_order),
          device.keep("fr::node_offsets", sampled_offsets(scheme.part, block)),
          device.keep("fr::reference_line", std::vector{scheme.line}),
          by_side("fr::bound_received", faces.entropy_bounds.received),
          by_side("fr::bound_sent", faces.entropy_bounds.sent),
          scheme.settings.filter ? neighbour_bounds : nullptr,
          upload_shape(block, device),
          block.layout,
          block.curved_count > 0,
          {},
          {},
          scheme.settings.has_filter_widths()
              ? device.keep_as<Real>("fr::filter_widths", signed_filter_widths(scheme, block))
              : nullptr,
          block.fixed.empty() ? nullptr : device.keep_as<Real>("fr::fixed", block.fixed),
          fixed_traces,
          scheme.settings.system.is_axisymmetric ? scheme.settings.system.fixed_count() * block.reference.point_count()
                                                 : 0};
}

}  // namespace yoke::fr
