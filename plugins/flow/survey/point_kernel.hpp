#pragma once

#include <yoke/device.hpp>

#include "kernels/element_reader.hpp"

namespace yoke::flow {

/// Evaluates one pass of expressions at every solution point, to integrate them over each element or over time. The
/// lanes of a warp take an element.
template <class Real, int Dim>
struct PointKernel {
  using Policy = Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<128, 6>,
                                    Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;
  using Team = Policy::member_type;
  static constexpr int V = Dim + 2;
  static constexpr int lanes = on_gpu ? 32 : 1;

  MeshTables<Real> mesh;
  Gas<double> gas;
  const Instruction* code;
  const Real* solution;
  double time;
  double ldg_beta;
  bool needs_position;
  bool needs_gradient;
  int elements;
  int outputs;
  /// Either of these is given. Integrals over elements are [output][element], with this stride.
  double* integrals = nullptr;
  std::int64_t integral_stride = 0;
  /// See Accumulator. It starts at this pass's first output, and has `all_outputs` in each half of an element.
  double* running = nullptr;
  int all_outputs = 0;
  double interval = 0;

  void launch(const char* label) const {
    const std::size_t bytes = scratch_bytes() + 16;
    const int in_team = on_gpu ? static_cast<int>(std::min<std::size_t>(4, 40000 / bytes)) : 1;
    Policy teams(execution_space(), (elements + in_team - 1) / in_team, in_team, lanes);
    Kokkos::parallel_for(label, teams.set_scratch_size(0, Kokkos::PerThread(bytes)), *this);
  }

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto* lane_sums = static_cast<double*>(team.thread_scratch(0).get_shmem(scratch_bytes()));
    double* jumps = lane_sums + lanes * outputs;
    const int index = team.league_rank() * team.team_size() + team.team_rank();
    if (index >= elements) return;
    const Reader element(mesh, index);
    const int rows = mesh.shape.face_row_count;
    each(team, needs_gradient ? rows : 0,
         [&](int row) { scatter(element.jump(solution, row, ldg_beta), jumps + row, rows); });
    each(team, lanes, [&](int lane) {
      for (int k = 0; k < outputs; ++k) lane_sums[k * lanes + lane] = 0;
      for (int point = lane; point < mesh.shape.points; point += lanes) {
        double values[outputs_per_pass];
        evaluate_at(element, point, jumps, values);
        if (running != nullptr) accumulate(index, point, values);
        const double volume = element.volume(point);
        for (int k = 0; k < outputs; ++k) lane_sums[k * lanes + lane] += volume * values[k];
      }
    });
    each(team, integrals != nullptr ? outputs : 0, [&](int k) {
      double sum = 0;
      for (int lane = 0; lane < lanes; ++lane) sum += lane_sums[k * lanes + lane];
      integrals[k * integral_stride + index] = sum;
    });
  }

 private:
  using Reader = ElementReader<Real, Dim>;

  KOKKOS_INLINE_FUNCTION std::size_t scratch_bytes() const {
    return sizeof(double) * (lanes * outputs + (needs_gradient ? V * mesh.shape.face_row_count : 0));
  }

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION static void each(const Team& team, int count, const Body& body) {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, count), body);
  }

  KOKKOS_FORCEINLINE_FUNCTION void evaluate_at(const Reader& element, int point, const double* jumps,
                                               double* values) const {
    double inputs[InputCount];
    if (needs_position) element.locate(point, inputs);
    inputs[InputTime] = time;
    const Fluid<double, Dim> fluid(gas, element.state(solution, point));
    set_state_inputs(fluid, inputs);
    if (needs_gradient) {
      const auto jump = [&](int row) { return gather<double, V>(jumps + row, mesh.shape.face_row_count); };
      set_gradient_inputs(gas, fluid, element.corrected_gradient(solution, point, jump), inputs);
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
