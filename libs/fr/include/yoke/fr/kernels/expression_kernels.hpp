#pragma once

#include <yoke/fr/kernels/element_reader.hpp>
#include <yoke/fr/kernels/system_kernels.hpp>

namespace yoke::fr {

// In these, `Pde` is in double, whatever the solution's precision.

template <class Real, class Pde>
struct InitialKernel {
  PointProgram<Real> program;
  Pde pde;
  Real* solution;
  FaultFlag fault;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const int points = program.mesh.shape.points;
    const ElementReader<Real, Pde::dim, Pde::stored> element(program.mesh, index / points);
    const auto point = static_cast<int>(index % points);
    double inputs[InputState];
    element.locate(point, inputs);
    inputs[InputTime] = program.time;
    typename Pde::Values primitives{};
    evaluate(program.code, inputs, primitives.entries);
    const auto state = pde.to_conserved(primitives);
    scatter(state, solution + element.in_register(point), points);
    if (!pde.is_admissible(state)) fault.raise(static_cast<int>(index / points), 0);
  }
};

template <class Real, class Pde>
struct SourceKernel {
  PointProgram<Real> program;
  Pde pde;
  const Real* solution;
  Real* source;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const int points = program.mesh.shape.points;
    const ElementReader<Real, Pde::dim, Pde::stored> element(program.mesh, index / points);
    const auto point = static_cast<int>(index % points);
    double inputs[first_gradient_input(Pde::stored)];
    element.locate(point, inputs);
    inputs[InputTime] = program.time;
    scatter(pde.to_primitive(pde.local(element.state(solution, point))), inputs + InputState, 1);
    typename Pde::Values terms{};
    evaluate(program.code, inputs, terms.entries);
    scatter(terms, source + element.in_register(point), points);
  }
};

}  // namespace yoke::fr
