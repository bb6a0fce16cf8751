#pragma once

#include <yoke/bytecode.hpp>

#include "kernels/element_reader.hpp"

namespace yoke::flow {

/// What a kernel needs to evaluate a program at every solution point.
template <class Real, int Dim>
struct PointProgram {
  MeshTables<Real> mesh;
  Gas<double> gas;
  const Instruction* code;
  double time;

  struct Site {
    ElementReader<Real, Dim> element;
    int point;
  };

  KOKKOS_INLINE_FUNCTION int points() const { return mesh.shape.points; }

  /// Also fills in the position and the time.
  KOKKOS_INLINE_FUNCTION Site site(std::int64_t index, double* inputs) const {
    const Site found{{mesh, index / points()}, static_cast<int>(index % points())};
    found.element.locate(found.point, inputs);
    inputs[InputTime] = time;
    return found;
  }
};

template <class Real, int Dim>
struct InitialKernel {
  PointProgram<Real, Dim> program;
  Real* solution;
  FaultFlag fault;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    double inputs[InputState];
    const auto site = program.site(index, inputs);
    double values[GivenCount] = {};
    evaluate(program.code, inputs, values);
    const auto state =
        conserved(program.gas, values[GivenRho], gather<double, Dim>(values + GivenU, 1), values[GivenP]);
    scatter(state, solution + site.element.in_register(site.point), program.points());
    if (!(values[GivenRho] > 0 && values[GivenP] > 0)) fault.raise(static_cast<int>(index / program.points()), 0);
  }
};

template <class Real, int Dim>
struct SourceKernel {
  PointProgram<Real, Dim> program;
  const Real* solution;
  Real* source;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    double inputs[InputGradient];
    const auto site = program.site(index, inputs);
    set_state_inputs(Fluid<double, Dim>(program.gas, site.element.state(solution, site.point)), inputs);
    State<double, Dim> terms{};
    evaluate(program.code, inputs, terms.entries);
    scatter(terms, source + site.element.in_register(site.point), program.points());
  }
};

}  // namespace yoke::flow
