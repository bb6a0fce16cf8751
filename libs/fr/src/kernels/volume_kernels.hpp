#pragma once

#include <yoke/fr/kernels/tables.hpp>

namespace yoke::fr {

/// The integral of the square of each variable, then that of each variable itself, and last the volume.
template <class Real>
struct MomentsKernel {
  using value_type = double[];
  MeshTables<Real> mesh;
  const Real* values;
  unsigned value_count;

  KOKKOS_FUNCTION void operator()(std::int64_t index, value_type sums) const {
    const std::int64_t element = index / mesh.shape.points;
    const auto point = static_cast<int>(index % mesh.shape.points);
    const double volume = mesh.swept_volume(element, point);
    const unsigned variables = value_count / 2;
    for (unsigned v = 0; v < variables; ++v) {
      const double value = values[(element * variables + v) * mesh.shape.points + point];
      sums[v] += volume * value * value;
      sums[variables + v] += volume * value;
    }
    sums[value_count - 1] += volume;
  }
};

template <class Real>
struct VolumesKernel {
  MeshTables<Real> mesh;
  Real* volumes;
  int variables;
  bool swept;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const std::int64_t element = index / mesh.shape.points / variables;
    const auto point = static_cast<int>(index % mesh.shape.points);
    volumes[index] = static_cast<Real>(swept ? mesh.swept_volume(element, point) : mesh.volume(element, point));
  }
};

}  // namespace yoke::fr
