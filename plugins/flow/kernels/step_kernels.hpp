#pragma once

#include "kernels/element_reader.hpp"

// The reductions that choose the length of a step, and measure its change.
namespace yoke::flow {

/// The greatest estimate of the scheme's spectral radius. In one dimension that is about k speed / h for waves and
/// 1.3 k^2 diffusivity / h^2 for diffusion, with k = (order + 1) (order + 2).
template <class Real, int Dim>
struct StiffnessKernel {
  MeshTables<Real> mesh;
  Physics<double> physics;
  const Real* solution;
  const double* inverse_sizes;
  double k;

  KOKKOS_FUNCTION void operator()(std::int64_t index, double& greatest) const {
    const std::int64_t element = index / mesh.shape.points;
    const Gas<double>& gas = physics.gas;
    const Fluid<double, Dim> fluid(
        gas, ElementReader<Real, Dim>(mesh, element).state(solution, static_cast<int>(index % mesh.shape.points)));
    const double speed = std::sqrt(dot(fluid.velocity, fluid.velocity)) + fluid.sound_speed(gas) + 2 * physics.ldg_tau;
    const double diffusivity =
        larger(4 * gas.viscosity / 3, gas.conductivity) * fluid.viscosity_factor(gas) * fluid.inverse_density;
    const double wave_number = k * inverse_sizes[element];
    const double rate = wave_number * (speed + 1.3 * wave_number * diffusivity);
    // A point with no speed of sound has no say.
    if (rate > greatest) greatest = rate;
  }
};

/// The sum or the greatest of the squares of an embedded scheme's error, each over its tolerance.
template <class Real>
struct ErrorKernel {
  const Real* before;
  const Real* stages[max_error_terms];
  double weights[max_error_terms];
  const Real* after;
  StepControl control;

  KOKKOS_FUNCTION void operator()(std::int64_t index, double& sum) const {
    const double start = before[index];
    double error = 0;
    YOKE_UNROLL for (int term = 0; term < max_error_terms; ++term) {
      if (stages[term] != nullptr) error += weights[term] * (stages[term][index] - start);
    }
    const double ratio =
        error / (control.atol + control.rtol * larger<double>(std::abs(start), std::abs(after[index])));
    sum = !control.max_norm ? sum + ratio * ratio : std::isnan(ratio) ? HUGE_VAL : larger(sum, ratio * ratio);
  }
};

/// The integral of the square of each variable's difference between two registers, and then the volume.
template <class Real, int Dim>
struct DifferenceKernel {
  using value_type = double[];

  MeshTables<Real> mesh;
  const Real* before;
  const Real* after;
  unsigned value_count = Dim + 3;

  KOKKOS_FUNCTION void operator()(std::int64_t index, value_type sums) const {
    const ElementReader<Real, Dim> element(mesh, index / mesh.shape.points);
    const auto point = static_cast<int>(index % mesh.shape.points);
    const State<double, Dim> change = element.state(after, point) - element.state(before, point);
    YOKE_UNROLL for (int v = 0; v < Dim + 2; ++v) sums[v] += element.volume(point) * change[v] * change[v];
    sums[Dim + 2] += element.volume(point);
  }
};

}  // namespace yoke::flow
