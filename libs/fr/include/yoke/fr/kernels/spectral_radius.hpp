#pragma once

#include <yoke/fr/kernels/element_reader.hpp>
#include <yoke/fr/kernels/system_kernels.hpp>

namespace yoke::fr {

/// The maximum of an estimate of the scheme's spectral radius. In one dimension that is about k speed / h for waves
/// and a multiple of k^2 diffusivity / h^2 for diffusion.
template <class Real, class Pde>
struct SpectralRadiusKernel {
  SpectrumTables<Real> tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t index, double& radius) const {
    const std::int64_t element = index / tables.mesh.shape.points;
    const auto at = pde.local(ElementReader<Real, Pde::dim, Pde::stored>(tables.mesh, element)
                                  .state(tables.solution, static_cast<int>(index % tables.mesh.shape.points)));
    const double wave_number = tables.wave_number * tables.inverse_sizes[element];
    const double rate = wave_number * (pde.max_wave_speed(at) + 2 * tables.ldg_tau +
                                       tables.diffusive_factor * wave_number * pde.diffusivity(at));
    // A point whose wave speed is NaN has no say.
    if (rate > radius) radius = rate;
  }
};

}  // namespace yoke::fr
