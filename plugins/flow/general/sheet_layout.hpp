#pragma once

#include <algorithm>

#include "scheme/block.hpp"

// The general kernels work on a sheet, which has a column for each variable of each element in a batch. Every operator
// is then a constant matrix from one run of its rows to another.
namespace yoke::flow {

/// The first row of each run.
struct SheetLayout {
  int solution = 0;   ///< At the end of a stage, the divergence.
  int faces;          ///< In turn: face values, their jumps, and outward fluxes.
  int fluxes;         ///< By axis, at the flux points. Before that, the gradients there.
  int flux_solution;  ///< These two have rows of their own only if fluxes are over-integrated.
  int gradients;
  int face_gradients;  ///< -1 if each face point interpolates its own.
  int rows;

  SheetLayout(const ReferenceElement& element, bool viscous, bool with_face_gradients)
      : faces(element.point_count()),
        fluxes(faces + element.face_rows()),
        rows(fluxes + element.dim() * element.flux_point_count()) {
    const auto add = [&](int count) { return (rows += count) - count; };
    flux_solution = element.over_integrates ? add(element.flux_point_count()) : solution;
    gradients = element.over_integrates && viscous ? add(element.dim() * element.point_count()) : fluxes;
    face_gradients = with_face_gradients && viscous ? add(element.dim() * element.face_rows()) : -1;
  }
};

/// How many elements share a sheet in global memory. On a GPU that is enough to fill it, and on the host few enough to
/// stay in cache.
inline int batch_elements(const Block& block, bool viscous, bool on_gpu) {
  const int each = SheetLayout(block.reference, viscous, true).rows * (block.reference.dim() + 2);
  const int most = std::max(32, (on_gpu ? 1 << 26 : 1 << 18) / each);
  const int batches = (block.count + most - 1) / most;
  return (block.count + batches - 1) / batches;
}

inline std::size_t sheet_entries(const Block& block, bool viscous, bool on_gpu) {
  return static_cast<std::size_t>(batch_elements(block, viscous, on_gpu)) *
         SheetLayout(block.reference, viscous, true).rows * (block.reference.dim() + 2);
}

}  // namespace yoke::flow
