#pragma once

#include <yoke/fr/fused/flux_workspace.hpp>
#include <yoke/fr/fused/over_integration.hpp>
#include <yoke/fr/kernels/stage_rate.hpp>
#include <yoke/fr/pointwise/face.hpp>

namespace yoke::fr {

/// The first kernel of a stage: all of the right-hand side but the neighbours' parts of the face fluxes.
/// Gradients and volume fluxes never reach global memory. A thread differentiates a whole line of points, so that it
/// reads each value from shared memory once.
///
/// Only the `Extended` kernel has split forms, over-integration and filter widths. A GPU runs the standard scheme
/// without it, to keep its registers. The host has no other, to save the compilation.
template <class Pde, int N, class Group, bool Extended>
struct FluxKernel {
  using Real = typename Pde::Real;
  static constexpr int Dim = Pde::dim;

  MeshTables<Real> mesh;
  FaceStates<Real> states;
  StageTables<Real> stage;
  Pde pde;
  Ldg<Real> ldg;
  LineOperators<Real, N> operators;
  OverIntegration<Pde, N, Group> quadrature;
  ElementRange range;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    YOKE_TEAM_SHARED Workspace shared;
    const Work work{team, Group(team, range), shared};
    load(work);
    if constexpr (Pde::needs_gradient) {
      compute_gradients(work);
      if (mesh.any_curved) transform_curved_gradients(work);
    }
    DerivativeTerms terms;
    if constexpr (Pde::has_derivative_terms) compute_derivative_terms(work, terms);
    compute_face_fluxes(work);
    if (Extended && mesh.layout.extra_points > 0) {
      over_integrate_volume_fluxes(work);
    } else {
      compute_volume_fluxes(work);
    }
    compute_divergence(work);
    store(work, terms);
  }

 private:
  using Workspace = FluxWorkspace<Pde, Group>;
  using Line = typename Group::Line;
  using State = typename Pde::State;
  using Values = typename Pde::Values;
  using Gradient = typename Pde::Gradient;
  using Map = Metric<Real, Dim>;
  using DerivativeTerms = PerTask<State, Pde::has_derivative_terms ? Group::points : 1>;
  static constexpr int V = Pde::stored;
  static constexpr int E = Pde::evolved;
  static constexpr int P = Group::element_points;

  struct Work {
    const Team& team;
    Group group;
    Workspace& shared;
  };

  /// Variable v of a trace, at one end of a line. The workspace has a copy, unless it is lean.
  template <Holding What>
  KOKKOS_FORCEINLINE_FUNCTION Real end(Traces<Real, What> traces, const Work& work, int task, const Line& line,
                                       int side, int v) const {
    if constexpr (Workspace::lean) {
      const TracePoint at = Group::in_trace(own(work, line, side), line.index);
      return v < E ? traces.data[at.offset(E) + v * at.stride]
                   : mesh.fixed_traces[at.offset(Pde::fixed) + (v - E) * at.stride];
    }
    return work.shared.ends[side][v][task];
  }

  KOKKOS_FORCEINLINE_FUNCTION Real solution(const Work& work, int cell, int v) const {
    if constexpr (Workspace::lean) {
      return v < E ? stage.input[work.group.in_register(0, v * P + Group::cell(cell))]
                   : mesh.fixed[work.group.in_fixed(0, (v - E) * P + Group::cell(cell))];
    }
    return work.shared.solution[v][cell];
  }

  KOKKOS_FORCEINLINE_FUNCTION Values values_at(const Work& work, int cell) const {
    Values values;
    YOKE_UNROLL for (int v = 0; v < V; ++v) values[v] = solution(work, cell, v);
    return values;
  }

  KOKKOS_FORCEINLINE_FUNCTION static Link own(const Work& work, const Line& line, int side) {
    return work.shared.own[line.element][2 * line.axis + side];
  }

  template <int Count = V>
  KOKKOS_FORCEINLINE_FUNCTION static Vector<Real, Count> on_axis(const Work& work, int axis, int cell) {
    return gather<Real, Count>(&work.shared.by_axis[axis][0][cell], Group::points);
  }

  KOKKOS_FORCEINLINE_FUNCTION static Gradient stored_gradient(const Work& work, int cell) {
    Gradient gradient;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] = on_axis(work, axis, cell);
    return gradient;
  }

  KOKKOS_FORCEINLINE_FUNCTION bool is_curved(const Work& work, int element) const {
    return mesh.any_curved && work.shared.curved[element] >= 0;
  }

  KOKKOS_FORCEINLINE_FUNCTION const Real* curved_record(const Work& work, int element) const {
    return mesh.curved_metrics + std::int64_t{work.shared.curved[element]} * record_size();
  }
  KOKKOS_FORCEINLINE_FUNCTION int record_size() const {
    return (Extended ? mesh.layout : tensor_layout(Dim, N)).size();
  }

  KOKKOS_FORCEINLINE_FUNCTION Real filter_width(const Work& work, int element) const {
    return Extended ? mesh.filter_width(work.group.first + element) : 0;
  }

  KOKKOS_FORCEINLINE_FUNCTION Map metric(const Work& work, int element, int point) const {
    if (is_curved(work, element)) return {curved_record(work, element) + point, P};
    return {work.shared.affine_metric[element], 1};
  }

  /// Every load is issued before any is used, so that their latencies overlap.
  KOKKOS_FORCEINLINE_FUNCTION void load(const Work& work) const {
    const Group& group = work.group;
    PerTask<Values, Group::points> loaded;
    if constexpr (!Workspace::lean) {
      group.for_each_point(work.team, [&](int task, int element, int point) {
        loaded[task] =
            followed_by_fixed<Pde::fixed>(gather<Real, E>(stage.input + group.in_register(element, point), P),
                                          mesh.fixed, group.in_fixed(element, point), P);
      });
    }
    group.for_each_line(work.team, [&](int task, const Line& line) { load_line(work, task, line); });
    group.for_each_point(work.team, [&](int task, int element, int point) {
      if constexpr (!Workspace::lean) scatter(loaded[task], &work.shared.solution[0][Group::cell(task)], Group::points);
      constexpr int per_sector = 32 / sizeof(Real);
      YOKE_UNROLL for (int term = 0; term < StageTables<Real>::max_terms; ++term) {
        if (stage.terms[term] == nullptr) continue;
        for (int at = point * per_sector; at < E * P; at += P * per_sector) {
          prefetch(stage.terms[term] + group.in_register(element, at));
        }
      }
    });
    end_phase(work.team);
  }

  /// A line brings the traces at its ends, and a piece of its element's metric.
  KOKKOS_FORCEINLINE_FUNCTION void load_line(const Work& work, int task, const Line& line) const {
    constexpr int element_lines = Dim * Group::face_points;
    constexpr int pieces = (Map::size + element_lines - 1) / element_lines;
    const std::int64_t element = work.group.first + line.element;
    const int first_piece = line.axis * Group::face_points + line.index;
    const auto links = gather<Link, 2>(mesh.own + (element * Dim + line.axis) * 2, 1);
    const int curved = mesh.curved_place(element);
    const auto relaxation_place = static_cast<int>(mesh.relaxation.place(element));
    Vector<Real, pieces> piece;
    YOKE_UNROLL for (int i = 0; i < pieces; ++i) {
      piece[i] = mesh.affine_metrics[element * Map::size + minimum(first_piece + i * element_lines, Map::size - 1)];
    }
    const bool blends = Pde::can_split && mesh.split.blending != nullptr;
    const auto records =
        blends ? gather<int, 2>(mesh.bound_received + (element * Dim + line.axis) * 2, 1) : Vector<int, 2>{};
    Vector<Values, 2> across{};
    YOKE_UNROLL for (int side = 0; side < 2; ++side) {
      if (Workspace::lean || !links[side].exists()) continue;
      across[side] = mesh.template values_in<Real, E, Pde::fixed>(states, Group::in_trace(links[side], line.index));
    }
    const Real blending =
        blends ? maximum(mesh.blending_beside(element, records[0]), mesh.blending_beside(element, records[1])) : 0;
    YOKE_UNROLL for (int side = 0; side < 2; ++side) {
      if (line.index == 0) work.shared.own[line.element][2 * line.axis + side] = links[side];
      if (!Workspace::lean && links[side].exists())
        scatter(across[side], &work.shared.ends[side][0][task], Group::lines);
    }
    YOKE_UNROLL for (int i = 0; i < pieces; ++i) {
      const int entry = first_piece + i * element_lines;
      if (entry < Map::size) work.shared.affine_metric[line.element][entry] = piece[i];
    }
    if (Pde::can_split && line.index == 0) work.shared.blending[line.element][line.axis] = blending;
    if (first_piece == 0) {
      work.shared.curved[line.element] = curved;
      work.shared.relaxation_place[line.element] = relaxation_place;
      if (curved >= 0) prefetch_run(curved_record(work, line.element), record_size());
    }
  }

  /// Derivatives along the reference axes, corrected towards the common state at each end.
  KOKKOS_FORCEINLINE_FUNCTION void compute_gradients(const Work& work) const {
    work.group.for_each_line(work.team, [&](int task, const Line& line) {
      const Vector<Link, 2> links = {own(work, line, 0), own(work, line, 1)};
      YOKE_UNROLL for (int v = 0; v < V; ++v) {
        Vector<Real, N> values;
        YOKE_UNROLL for (int i = 0; i < N; ++i) values[i] = solution(work, line.at(i), v);
        Vector<Real, N> slopes;
        YOKE_UNROLL for (int i = 0; i < N; ++i) slopes[i] = dot(operators.derivative[i], values);
        YOKE_UNROLL for (int side = 0; side < 2; ++side) {
          if (!links[side].exists()) continue;
          const Real inner = operators.to_end(side, [&](int i) { return values[i]; });
          const Real jump = ldg.jump(links[side].role(), inner, end(states, work, task, line, side, v));
          YOKE_UNROLL for (int i = 0; i < N; ++i) slopes[i] += correction_at(operators, N, side, i) * jump;
        }
        YOKE_UNROLL for (int i = 0; i < N; ++i) work.shared.by_axis[line.axis][v][line.at(i)] = slopes[i];
      }
    });
    end_phase(work.team);
  }

  /// In an affine element the transform commutes with interpolation, and is left to each user of the gradient.
  KOKKOS_FORCEINLINE_FUNCTION void transform_curved_gradients(const Work& work) const {
    work.group.for_each_point(work.team, [&](int task, int element, int point) {
      if (!is_curved(work, element)) return;
      const int cell = Group::cell(task);
      const auto gradient = Map(curved_record(work, element) + point, P).to_physical(stored_gradient(work, cell));
      YOKE_UNROLL for (int i = 0; i < Dim; ++i) scatter(gradient[i], &work.shared.by_axis[i][0][cell], Group::points);
    });
    end_phase(work.team);
  }

  KOKKOS_FORCEINLINE_FUNCTION Gradient physical(const Work& work, int element, const Gradient& stored) const {
    return is_curved(work, element) ? stored : Map(work.shared.affine_metric[element], 1).to_physical(stored);
  }

  KOKKOS_FORCEINLINE_FUNCTION void compute_derivative_terms(const Work& work, DerivativeTerms& terms) const {
    work.group.for_each_point(work.team, [&](int task, int element, int point) {
      const int cell = Group::cell(task);
      const Gradient gradient =
          Pde::source_reads_gradient ? physical(work, element, stored_gradient(work, cell)) : Gradient{};
      terms[task] = derivative_terms(pde, values_at(work, cell), gradient, filter_width(work, element),
                                     metric(work, element, point), [&](int axis) {
                                       const int place = index_along(N, axis, point);
                                       Values slope{};
                                       YOKE_UNROLL for (int i = 0; i < N; ++i) slope +=
                                           static_cast<Real>(mesh.line->derivative[place][i]) *
                                           values_at(work, Group::cell(task + (i - place) * power(N, axis)));
                                       return slope;
                                     });
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void compute_face_fluxes(const Work& work) const {
    work.group.for_each_line(work.team, [&](int task, const Line& line) {
      // Counting from the first end with a trace keeps a warp together, whichever end that is for each thread.
      const int last = own(work, line, 1).exists() ? 1 : 0;
      for (int side = own(work, line, 0).exists() ? 0 : 1; side <= last; ++side) {
        const auto flux = flux_at_end(work, task, line, side);
        write_trace(states.overwritten(), Group::in_trace(own(work, line, side), line.index), right_of(flux));
        if constexpr (!Workspace::lean) scatter(left_of(flux), &work.shared.ends[side][0][task], Group::lines);
      }
    });
    if constexpr (Pde::diffuses) end_phase(work.team);
  }

  KOKKOS_FORCEINLINE_FUNCTION Vector<Real, Dim> outward_area(const Work& work, const Line& line, int side) const {
    const Real sign = side == 0 ? -1 : 1;
    if (!is_curved(work, line.element)) {
      return sign * gather<Real, Dim>(&work.shared.affine_metric[line.element][line.axis * Dim], 1);
    }
    const Real* areas = curved_record(work, line.element) + tensor_layout(Dim, N).face_area(2 * line.axis + side);
    return gather<Real, Dim>(areas + line.index, Group::face_points);
  }

  /// A split form's lines end on the faces, which spares a GPU the interpolation.
  template <class ValueAt>
  KOKKOS_FORCEINLINE_FUNCTION auto to_end(int side, const ValueAt& value_at) const {
    if constexpr (Pde::can_split && on_gpu) {
      if (pde.splits()) return value_at(side * (N - 1));
    }
    return operators.to_end(side, value_at);
  }

  /// This side's part of the outward flux at one end of a line.
  KOKKOS_FORCEINLINE_FUNCTION typename Pde::FaceFlux flux_at_end(const Work& work, int task, const Line& line,
                                                                 int side) const {
    Values across;
    YOKE_UNROLL for (int v = 0; v < V; ++v) across[v] = end(states, work, task, line, side, v);
    const Values on_face = to_end(side, [&](int i) { return values_at(work, line.at(i)); });
    return face_flux(pde, ldg, own(work, line, side).role(), on_face, across, outward_area(work, line, side),
                     work.shared.affine_metric[line.element][Map::size - 1], filter_width(work, line.element), [&] {
                       Gradient gradient;
                       YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
                         gradient[axis] = to_end(side, [&](int i) { return on_axis(work, axis, line.at(i)); });
                       }
                       return physical(work, line.element, gradient);
                     });
  }

  /// Calls `keep(axis, flux)` for the flux through each of the areas. The gradient is as the workspace keeps it.
  template <class Keep>
  KOKKOS_FORCEINLINE_FUNCTION void find_volume_fluxes(const Work& work, int element, const Map& map,
                                                      const Values& values, Gradient gradient, const Keep& keep) const {
    if (Pde::diffuses && !is_curved(work, element)) gradient = map.to_physical(gradient);
    volume_fluxes(
        pde, values, gradient, filter_width(work, element), [&](int axis) { return map.areas[axis]; }, keep);
  }

  KOKKOS_FORCEINLINE_FUNCTION void compute_volume_fluxes(const Work& work) const {
    work.group.for_each_point(work.team, [&](int task, int element, int point) {
      const int cell = Group::cell(task);
      find_volume_fluxes(work, element, metric(work, element, point), values_at(work, cell),
                         Pde::diffuses ? stored_gradient(work, cell) : Gradient{}, [&](int axis, const State& flux) {
                           scatter(flux, &work.shared.by_axis[axis][0][cell], Group::points);
                         });
    });
    end_phase(work.team);
  }

  YOKE_OPTIONAL_PHASE void over_integrate_volume_fluxes(const Work& work) const {
    using Rule = OverIntegration<Pde, N, Group>;
    Real on_host[on_gpu ? 1 : Rule::size];
    Real* fields = on_gpu ? dynamic_team_memory<Real>() : on_host;
    YOKE_NO_UNROLL for (int first = 0; first < work.group.count; first += Rule::batch) {
      const int count = minimum(int{Rule::batch}, work.group.count - first);
      const auto cell = [&](int element, int point) { return Group::cell((first + element) * P + point); };
      quadrature.interpolate(work.team, fields, count, [&](int element, int field, int point) {
        return field < Rule::first_state ? work.shared.by_field(field)[cell(element, point)]
                                         : solution(work, cell(element, point), field - Rule::first_state);
      });
      share_out(work.team, count * Rule::points, [&](int task) {
        const int point = task % Rule::points;
        replace_with_fluxes(work, first + task / Rule::points, point, fields + Rule::place(task / Rule::points, point));
      });
      end_phase(work.team);
      quadrature.project(work.team, fields, count, [&](int element, int field, int point, Real flux) {
        work.shared.by_field(field)[cell(element, point)] = flux;
      });
    }
  }

  /// At one quadrature point, whose first field is given.
  KOKKOS_FORCEINLINE_FUNCTION void replace_with_fluxes(const Work& work, int element, int point, Real* fields) const {
    using Rule = OverIntegration<Pde, N, Group>;
    Map map(work.shared.affine_metric[element], 1);
    Gradient gradient{};
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
      if (Pde::diffuses) gradient[axis] = gather<Real, V>(fields + axis * V * Rule::field_size, Rule::field_size);
      if (!is_curved(work, element)) continue;
      map.areas[axis] = gather<Real, Dim>(
          curved_record(work, element) + mesh.layout.flux_areas() + axis * Dim * Rule::points + point, Rule::points);
    }
    find_volume_fluxes(work, element, map,
                       gather<Real, V>(fields + Rule::first_state * Rule::field_size, Rule::field_size), gradient,
                       [&](int axis, const State& flux) {
                         scatter(Pde::with_fixed(flux), fields + axis * V * Rule::field_size, Rule::field_size);
                       });
  }

  KOKKOS_FORCEINLINE_FUNCTION void compute_divergence(const Work& work) const {
    work.group.for_each_line(work.team, [&](int task, const Line& line) {
      const Vector<Link, 2> links = {own(work, line, 0), own(work, line, 1)};
      YOKE_UNROLL for (int v = 0; v < E; ++v) {
        Real* values = work.shared.by_axis[line.axis][v];
        Vector<Real, N> flux;
        YOKE_UNROLL for (int i = 0; i < N; ++i) flux[i] = values[line.at(i)];
        const Real low = links[0].exists() ? end(states.overwritten(), work, task, line, 0, v) : 0;
        const Real high = links[1].exists() ? end(states.overwritten(), work, task, line, 1, v) : 0;
        YOKE_UNROLL for (int i = 0; i < N; ++i) {
          values[line.at(i)] =
              dot(operators.weak_divergence[i], flux) + operators.lift[i] * low + operators.lift[N - 1 - i] * high;
        }
      }
      if constexpr (Pde::can_split) {
        if (pde.splits()) add_split_divergence(work, line);
      }
    });
    end_phase(work.team);
  }

  YOKE_OPTIONAL_PHASE void add_split_divergence(const Work& work, const Line& line) const {
    const bool curved = is_curved(work, line.element);
    const Real* areas = curved ? curved_record(work, line.element) + line.axis * Dim * P + line.start
                               : work.shared.affine_metric[line.element] + line.axis * Dim;
    Real blending = 0;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) blending =
        maximum(blending, work.shared.blending[line.element][axis]);
    pde.add_divergence(
        N, mesh.split.operators, blending, [&](int i) { return values_at(work, line.at(i)); },
        [&](int i) { return gather<Real, Dim>(areas + (curved ? i * line.stride : 0), curved ? P : 1); },
        [&](int i, const State& terms) {
          YOKE_UNROLL for (int v = 0; v < E; ++v) work.shared.by_axis[line.axis][v][line.at(i)] += terms[v];
        });
  }

  KOKKOS_FORCEINLINE_FUNCTION void store(const Work& work, DerivativeTerms& terms) const {
    work.group.for_each_point(work.team, [&](int task, int element, int point) {
      const int cell = Group::cell(task);
      State divergence = on_axis<E>(work, 0, cell);
      YOKE_UNROLL for (int axis = 1; axis < Dim; ++axis) divergence += on_axis<E>(work, axis, cell);
      store_stage(pde, stage, mesh.relaxation, work.shared.relaxation_place[element],
                  work.group.in_register(element, point), point, P,
                  {values_at(work, cell), divergence, Pde::has_derivative_terms ? terms[task] : State{},
                   metric(work, element, point).inverse_volume});
    });
  }
};

}  // namespace yoke::fr
