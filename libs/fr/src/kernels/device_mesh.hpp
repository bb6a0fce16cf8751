#pragma once

#include <yoke/device.hpp>
#include <yoke/fr/kernels/tables.hpp>
#include <yoke/fr/scheme/discretisation.hpp>

#include "scheme/metrics.hpp"
#include "scheme/positions.hpp"

namespace yoke::fr {

/// Keeps arrays on the device for kernels that hold only pointers.
class DeviceTables {
 public:
  template <class T>
  T* keep(const char* label, const std::vector<T>& values) {
    const auto array = std::make_shared<DeviceArray<T>>(to_device(execution_space(), label, values));
    arrays_.push_back(array);
    return array->data();
  }

  template <class Real>
  const Real* keep_as(const char* label, const std::vector<double>& values) {
    return keep(label, std::vector<Real>(values.begin(), values.end()));
  }

  SparseRows keep_sparse(const char* label, const Matrix& matrix) {
    std::vector<int> counts(matrix.rows);
    std::vector<int> columns;
    std::vector<double> values;
    for (int row = 0; row < matrix.rows; ++row) {
      for (int column = 0; column < matrix.columns; ++column) {
        if (matrix(row, column) == 0) continue;
        const std::size_t entry = std::size_t{1} * counts[row]++ * matrix.rows + row;
        columns.resize(std::max(columns.size(), entry + 1));
        values.resize(columns.size());
        columns[entry] = column;
        values[entry] = matrix(row, column);
      }
    }
    return {keep(label, counts), keep(label, columns), keep(label, values), matrix.rows};
  }

 private:
  std::vector<std::shared_ptr<void>> arrays_;
};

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

template <class Real>
SpongeTables<Real> upload_sponge(const Sponge& sponge, int variables, DeviceTables& device) {
  if (sponge.places.empty()) return {};
  return {
      device.keep("fr::sponge_places", sponge.places), device.keep_as<Real>("fr::sponge_strengths", sponge.strengths),
      device.keep_as<Real>("fr::sponge_targets", sponge.targets), static_cast<int>(sponge.targets.size()) == variables};
}

/// The neighbours' entropy bounds are the whole rank's.
template <class Real>
MeshTables<Real> upload_mesh(const Discretisation& scheme, const Block& block, Real* neighbour_bounds,
                             DeviceTables& device) {
  const FaceLayout& faces = scheme.faces;
  const auto by_side = [&](const char* label, const auto& all) {
    const auto first =
        all.begin() + static_cast<std::ptrdiff_t>(all.empty() ? 0 : faces.first_sides[scheme.block_of(block.first)]);
    return device.keep(
        label, std::vector(first, first + (all.empty() ? 0 : std::ptrdiff_t{block.count} * block.layout.faces)));
  };
  return {
      by_side("fr::own_links", faces.own),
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
      upload_sponge<Real>(block.sponge, scheme.settings.system.variables, device),
      scheme.settings.subgrid ? device.keep_as<Real>("fr::filter_widths", filter_widths(scheme.part, block)) : nullptr};
}

}  // namespace yoke::fr
