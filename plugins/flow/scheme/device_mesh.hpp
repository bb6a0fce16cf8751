#pragma once

#include <yoke/device.hpp>

#include "kernels/tables.hpp"
#include "scheme/discretisation.hpp"
#include "scheme/metrics.hpp"
#include "scheme/positions.hpp"

namespace yoke::flow {

/// Keeps arrays on the device for kernels that hold only pointers.
class DeviceTables {
 public:
  template <class T>
  T* keep(const char* label, const std::vector<T>& values) {
    const auto array = std::make_shared<DeviceArray<T>>(to_device(execution_space(), label, values));
    arrays_.push_back(array);
    return array->data();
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

inline std::vector<FaceRow> face_rows_of(const ReferenceElement& element) {
  std::vector<FaceRow> rows(element.face_rows());
  for (int face = 0; face < element.face_count(); ++face) {
    for (int row = element.face_starts[face]; row < element.face_starts[face + 1]; ++row) {
      std::copy_n(info(element.shape).faces[face].normal.begin(), 3, rows[row].normal);
      rows[row].face = static_cast<std::uint8_t>(face);
      rows[row].point = static_cast<std::uint8_t>(row - element.face_starts[face]);
      for (int k = 0; k < 8; ++k)
        rows[row].across[k] = static_cast<std::uint8_t>(element.across[k * element.face_rows() + row]);
    }
  }
  return rows;
}

inline ShapeTables upload_shape(const Block& block, DeviceTables& device) {
  const ReferenceElement& element = block.reference;
  return {element.point_count(),
          element.flux_point_count(),
          static_cast<int>(info(block.shape).corners.size()),
          element.face_count(),
          element.face_rows(),
          block.layout.slot_points,
          device.keep("flow::face_rows", face_rows_of(element)),
          device.keep("flow::weights", element.weights),
          device.keep("flow::corner_weights", corner_weights(block)),
          device.keep_sparse("flow::to_faces", element.to_faces),
          device.keep_sparse("flow::gradient", element.gradient)};
}

/// The slots and the mail are the whole rank's.
template <class Real>
MeshTables<Real> upload_mesh(const Discretisation& scheme, const Block& block, Real* slots, Real* mail,
                             DeviceTables& device) {
  const FaceLayout& faces = scheme.faces;
  const auto by_side = [&](const char* label, const auto& all) {
    const auto first = all.begin() + static_cast<std::ptrdiff_t>(all.empty() ? 0 : faces.first_side[block.first]);
    return device.keep(
        label, std::vector(first, first + (all.empty() ? 0 : std::ptrdiff_t{block.count} * block.layout.faces)));
  };
  return {by_side("flow::own_links", faces.own),
          by_side("flow::other_links", faces.other),
          device.keep("flow::affine_metrics", affine_metrics<Real>(scheme.part, block)),
          device.keep("flow::curved_places", block.curved),
          device.keep("flow::curved_metrics", curved_metrics<Real>(scheme.part, block)),
          device.keep("flow::corners", corner_positions(scheme.part, block)),
          device.keep("flow::bulged_places", block.bulged),
          device.keep("flow::bulges", sampled_bulges(scheme.part, block)),
          device.keep("flow::reference_line", std::vector{scheme.flow.line}),
          slots,
          by_side("flow::inboxes", faces.inboxes),
          by_side("flow::outboxes", faces.outboxes),
          scheme.flow.filter ? mail : nullptr,
          upload_shape(block, device),
          block.layout,
          block.curved_count > 0};
}

}  // namespace yoke::flow
