#pragma once

#include "kernels/element_reader.hpp"
#include "scheme/discretisation.hpp"

namespace yoke::flow {

/// Evaluates the polynomial of the conserved variables at each probe, and then turns it into rho, u, v, (w,) p.
template <class Real, int Dim>
struct ProbeKernel {
  MeshTables<Real> mesh;
  Gas<double> gas;
  const ProbeSite* sites;
  const Real* solution;
  double* samples;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const ProbeSite& site = sites[index];
    const ElementReader<Real, Dim> element(mesh, site.element);
    const int n = mesh.line->points;
    State<double, Dim> state{};
    for (int point = 0; point < power(n, Dim); ++point) {
      double weight = 1;
      for (int axis = 0; axis < Dim; ++axis) weight *= site.basis[axis][index_along(n, axis, point)];
      state += weight * element.state(solution, point);
    }
    const Fluid<double, Dim> fluid(gas, state);
    scatter(make_state(fluid.density(), fluid.velocity, fluid.pressure), samples + std::int64_t{site.probe} * (Dim + 2),
            1);
  }
};

}  // namespace yoke::flow
