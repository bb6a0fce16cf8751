#pragma once

#include "kernels/element_reader.hpp"

namespace yoke::flow {

/// Evaluates the polynomial of the conserved variables at each probe, and then turns it into rho, u, v, (w,) p.
template <class Real, int Dim>
struct ProbeKernel {
  struct Site {
    int probe;
    int element;
  };

  MeshTables<Real> mesh;
  Gas<double> gas;
  const Site* sites;
  const double* basis;  ///< As [site][point].
  const Real* solution;
  double* samples;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const ElementReader<Real, Dim> element(mesh, sites[index].element);
    State<double, Dim> state{};
    for (int point = 0; point < mesh.shape.points; ++point)
      state += basis[index * mesh.shape.points + point] * element.state(solution, point);
    const Fluid<double, Dim> fluid(gas, state);
    scatter(make_state(fluid.density(), fluid.velocity, fluid.pressure),
            samples + std::int64_t{sites[index].probe} * (Dim + 2), 1);
  }
};

}  // namespace yoke::flow
