#pragma once

#include <yoke/device.hpp>

#include "survey/gradient.hpp"
#include "survey/surveyor.hpp"

namespace yoke::flow {

/// Evaluates one pass of expressions at every solution point, to integrate them over the domain or over time. A thread
/// takes the same point of a few elements. It uses no scratch, which would take the cache that the bytecode's
/// registers live in.
template <class Real, int Dim>
struct PointKernel {
  using Policy = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>, Kokkos::LaunchBounds<128, 6>,
                                     Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;

  MeshTables<Real> mesh;
  Gas<double> gas;
  GradientRule<Real, Dim> gradient;
  const Instruction* code;
  const Real* solution;
  double time;
  InputSet reads;
  int elements;
  int outputs;
  /// Either of these is given. Each thread's integrals are [output][thread], with this stride.
  double* integrals = nullptr;
  std::int64_t integral_stride = 0;
  /// See Accumulator. It starts at this pass's first output, and has `all_outputs` in each half of an element.
  double* running = nullptr;
  int all_outputs = 0;
  double interval = 0;

  void launch(const char* label) const {
    Kokkos::parallel_for(label, Policy(execution_space(), 0, survey_threads(elements, mesh.shape.points)), *this);
  }

  KOKKOS_FUNCTION void operator()(std::int64_t thread) const {
    const auto point = static_cast<int>(thread % mesh.shape.points);
    const int first = static_cast<int>(thread / mesh.shape.points) * elements_in_a_thread;
    double sums[outputs_per_pass];
    for (int k = 0; k < outputs; ++k) sums[k] = 0;
    for (int index = first; index < first + elements_in_a_thread && index < elements; ++index) {
      const Reader element(mesh, index);
      double values[outputs_per_pass];
      evaluate_at(element, point, values);
      if (running != nullptr) accumulate(index, point, values);
      const double volume = element.volume(point);
      for (int k = 0; k < outputs; ++k) sums[k] += volume * values[k];
    }
    for (int k = 0; k < outputs && integrals != nullptr; ++k) integrals[k * integral_stride + thread] = sums[k];
  }

 private:
  using Reader = ElementReader<Real, Dim>;

  KOKKOS_FORCEINLINE_FUNCTION void evaluate_at(const Reader& element, int point, double* values) const {
    double found[InputCount] = {};
    if (reads.position()) element.locate(point, found);
    found[InputTime] = time;
    const Fluid<double, Dim> fluid(gas, element.state(solution, point));
    set_state_inputs(fluid, found);
    if (reads.gradient()) set_gradient_inputs(gas, fluid, gradient(mesh, element, solution, point), found);
    // The bytecode indexes these at run time, so they leave the registers for memory. Only those that it reads go.
    double inputs[InputCount];
    YOKE_UNROLL for (int input = 0; input < InputCount; ++input) {
      if (reads.has(input)) inputs[input] = found[input];
    }
    evaluate(code, inputs, values);
  }

  KOKKOS_FORCEINLINE_FUNCTION void accumulate(std::int64_t element, int point, const double* values) const {
    for (int k = 0; k < outputs; ++k) {
      double* integral = running + (element * 2 * all_outputs + k) * mesh.shape.points + point;
      double* last = integral + all_outputs * mesh.shape.points;
      *integral += interval * (*last + values[k]) / 2;
      *last = values[k];
    }
  }
};

}  // namespace yoke::flow
