#pragma once

#include <yoke/fr/kernels/element_reader.hpp>
#include <yoke/fr/kernels/system_kernels.hpp>

namespace yoke::fr {

/// The maximum of an estimate of the scheme's spectral radius. In one dimension that is about k speed / h for waves
/// and 1.3 k^2 diffusivity / h^2 for diffusion, with k = (order + 1) (order + 2).
template <class Real, class Pde>
struct SpectralRadiusKernel {
  SpectrumTables<Real> tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t index, double& radius) const {
    const std::int64_t element = index / tables.mesh.shape.points;
    const auto at = pde.local(ElementReader<Real, Pde::dim, Pde::stored>(tables.mesh, element)
                                  .state(tables.solution, static_cast<int>(index % tables.mesh.shape.points)));
    const double wave_number = (tables.order + 1.0) * (tables.order + 2) * tables.inverse_sizes[element];
    const double rate =
        wave_number * (pde.max_wave_speed(at) + 2 * tables.ldg_tau + 1.3 * wave_number * pde.diffusivity(at));
    // A point whose wave speed is NaN has no say.
    if (rate > radius) radius = rate;
  }
};

}  // namespace yoke::fr
