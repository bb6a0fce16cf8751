#pragma once

#include <yoke/device.hpp>
#include <yoke/fr/kernels/gradient.hpp>
#include <yoke/fr/sampling/sampler.hpp>

namespace yoke::fr {

template <class Real>
struct PointTables {
  SolutionView<Real> view;
  const Instruction* code;

  double time;
  InputSet reads;

  int outputs;
  /// Either of these is given. Each thread's integrals are [output][thread], with this stride.
  double* integrals = nullptr;
  std::int64_t integral_stride = 0;
  /// See Accumulator. It starts at this pass's first output, and has `all_outputs` in each half of an element.
  double* running = nullptr;
  int all_outputs = 0;
  double interval = 0;
};

/// Evaluates one pass of expressions at every solution point, to integrate them over the domain or over time. A thread
/// takes the same point of a few elements. It uses no scratch, which would take the cache that the bytecode's registers
/// live in.
template <class Real, class Pde>
struct PointKernel {
  using Policy = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>, Kokkos::LaunchBounds<128, 6>,
                                     Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;

  PointTables<Real> tables;
  Pde pde;

  void launch(const char* label) const {
    Kokkos::parallel_for(label, Policy(execution_space(), 0, summing_threads(tables.view.elements, points())), *this);
  }

  KOKKOS_FUNCTION void operator()(std::int64_t thread) const {
    const auto point = static_cast<int>(thread % points());
    const int first = static_cast<int>(thread / points()) * elements_in_a_thread;
    double sums[outputs_per_pass];
    for (int k = 0; k < tables.outputs; ++k) sums[k] = 0;
    for (int index = first; index < first + elements_in_a_thread && index < tables.view.elements; ++index) {
      const Reader element(tables.view.mesh, index);
      double values[outputs_per_pass];
      evaluate_at(element, tables.view.mesh.blending(index), point, values);
      if (tables.running != nullptr) accumulate(index, point, values);
      const double volume = tables.view.mesh.swept_volume(index, point);
      for (int k = 0; k < tables.outputs; ++k) sums[k] += volume * values[k];
    }
    for (int k = 0; k < tables.outputs && tables.integrals != nullptr; ++k)
      tables.integrals[k * tables.integral_stride + thread] = sums[k];
  }

 private:
  using Reader = ReaderFor<Real, Pde>;
  static constexpr int last_input = blending_input(Pde::stored);

  KOKKOS_FORCEINLINE_FUNCTION int points() const { return tables.view.mesh.shape.points; }

  KOKKOS_FORCEINLINE_FUNCTION void evaluate_at(const Reader& element, double blending, int point,
                                               double* values) const {
    double found[last_input] = {};
    if (tables.reads.position()) element.locate(point, found);
    found[InputTime] = tables.time;
    const auto at = pde.local(element.values(tables.view.solution, point));
    scatter(pde.to_primitive(at), found + InputState, 1);
    double eddy_viscosity = 0;
    if (tables.reads.gradient) {
      const auto gradient =
          CorrectedGradient<Real, Pde, Pde::differentiates_primitives>{tables.view, pde, element}.at(point);
      set_gradient_inputs(pde, at, gradient, found);
      if (tables.reads.eddy_viscosity) eddy_viscosity = pde.added_viscosity(at, gradient, element.filter_width());
    }
    // The bytecode indexes these at run time, so they leave the registers for memory. Only those that it reads go.
    double inputs[input_count(Pde::stored)];
    inputs[last_input] = blending;
    inputs[eddy_viscosity_input(Pde::stored)] = eddy_viscosity;
    YOKE_UNROLL for (int input = 0; input < last_input; ++input) {
      if (tables.reads.has(input)) inputs[input] = found[input];
    }
    evaluate(tables.code, inputs, values);
  }

  KOKKOS_FORCEINLINE_FUNCTION void accumulate(std::int64_t element, int point, const double* values) const {
    for (int k = 0; k < tables.outputs; ++k) {
      double* integral = tables.running + (element * 2 * tables.all_outputs + k) * points() + point;
      double* last = integral + tables.all_outputs * points();
      *integral += tables.interval * (*last + values[k]) / 2;
      *last = values[k];
    }
  }
};

}  // namespace yoke::fr
