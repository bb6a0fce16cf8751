#pragma once

#include <yoke/element/line.hpp>
#include <yoke/fr/kernels/element_reader.hpp>
#include <yoke/fr/kernels/lanes.hpp>
#include <yoke/fr/kernels/system_kernels.hpp>
#include <yoke/fr/kernels/team.hpp>

namespace yoke::fr {

/// After a stage, finds each element's blending factor from the highest modes of the product of its positive variables
/// (Hennemann et al., J. Comput. Phys. 426, 2021). Blending alone does not keep those positive. So where one has fallen
/// below a tenth of the element's minimum before the stage, the element is first scaled towards its mean (Zhang and
/// Shu, J. Comput. Phys. 229, 2010).
template <class Pde>
struct SubcellIndicator {
  using Real = typename Pde::Real;
  static constexpr int V = Pde::stored;

  MeshTables<Real> mesh;
  SubcellTables<Real> tables;
  StageResult<Real> result;
  Pde pde;

  void launch(const ExecutionSpace& space) const {
    launch_lanes("fr::subcell_indicator", space, result.range, scratch_bytes(), *this);
  }

  KOKKOS_FUNCTION void operator()(const Lanes& lanes) const {
    auto* scratch = static_cast<Real*>(lanes.thread_scratch(0).get_shmem(scratch_bytes()));
    const int index = element_of(lanes, result.range);
    if (index >= result.range.end) return;
    prefetch_ahead(lanes, index);
    const Reader element(mesh, index);
    Real* minima = tables.minima + std::int64_t{index} * V;
    const Values floors = Real(0.1) * gather<Real, V>(minima, 1);
    Values lowest = measure(lanes, element, scratch);
    const bool may_limit = result.pass == FilterPass::WithinStep || result.pass == FilterPass::AfterStep;
    if (may_limit && !is_above(lowest, floors)) {
      limit(lanes, element, floors, index);
      lowest = measure(lanes, element, scratch);
    }
    const Real blending = blending_for(high_mode_share(lanes, to_modes(lanes, scratch, scratch + mesh.shape.points)));
    each_lane(lanes, mesh.shape.faces, [&](int face) {
      if (face == 0) {
        scatter(lowest, minima, 1);
        tables.blending[index] = blending;
      }
      if (const int record = mesh.bound_sent[element.side(face)]; record >= 0) tables.sent[record] = blending;
    });
  }

 private:
  using Reader = ElementReader<Real, Pde::dim, V, Real>;
  using Values = typename Pde::Values;

  /// The indicator's quantity, and then the primitive variables.
  KOKKOS_FORCEINLINE_FUNCTION std::size_t scratch_bytes() const { return sizeof(Real) * (V + 1) * mesh.shape.points; }

  /// A warp has too little work to hide its own loads, so it starts those of an element that a later warp will take.
  KOKKOS_FORCEINLINE_FUNCTION void prefetch_ahead(const Lanes& lanes, int index) const {
    constexpr int per_sector = 32 / sizeof(Real);
    const int size = V * mesh.shape.points;
    const std::int64_t later = std::int64_t{index} + 2048;
    if (!on_gpu || later >= result.range.end) return;
    each_lane(lanes, size / per_sector,
              [&](int sector) { prefetch(result.solution + later * size + sector * per_sector); });
    prefetch(tables.minima + later * V);
    prefetch(mesh.bound_sent + later * mesh.shape.faces);
  }

  KOKKOS_FORCEINLINE_FUNCTION bool is_above(const Values& primitives, const Values& floors) const {
    bool above = true;
    YOKE_UNROLL for (int v = 0; v < V; ++v) above =
        above && (!tables.settings.is_positive[v] || primitives[v] > floors[v]);
    return above;
  }

  KOKKOS_FORCEINLINE_FUNCTION Values primitives_of(const Values& state) const {
    return pde.to_primitive(pde.local(state));
  }

  /// Fills the scratch, and gives the minimum of each positive variable, or 0 if that is less.
  KOKKOS_INLINE_FUNCTION Values measure(const Lanes& lanes, const Reader& element, Real* scratch) const {
    const int points = mesh.shape.points;
    each_lane(lanes, points, [&](int point) {
      const Values primitives = primitives_of(element.state(result.solution, point));
      Real product = tables.has_positive ? 1 : primitives[0];
      YOKE_UNROLL for (int v = 0; v < V; ++v) {
        if (!tables.settings.is_positive[v]) continue;
        product *= primitives[v];
        scratch[(1 + v) * points + point] = primitives[v] > 0 ? primitives[v] : 0;
      }
      scratch[point] = product;
    });
    wait_for_lanes();
    Values lowest{};
    YOKE_UNROLL for (int v = 0; v < V; ++v) {
      if (tables.settings.is_positive[v])
        lowest[v] = min_over_lanes<Real>(lanes, points, [&](int point) { return scratch[(1 + v) * points + point]; });
    }
    return lowest;
  }

  /// Keeps the element's integrals. No scaling helps one whose mean is not admissible.
  KOKKOS_FUNCTION void limit(const Lanes& lanes, const Reader& element, Values floors, int index) const {
    const int points = mesh.shape.points;
    Values mean{};
    double volume = 0;
    for (int point = 0; point < points; ++point) volume += element.volume(point);
    for (int point = 0; point < points; ++point)
      mean += static_cast<Real>(element.volume(point) / volume) * element.state(result.solution, point);
    const Values means = primitives_of(mean);
    if (!is_above(means, {})) {
      each_lane(lanes, points,
                [&](int point) { result.fault.check(pde, element.state(result.solution, point), index); });
      return;
    }
    // The lower bound is for a start, which has no minima, and keeps the floor clear of round-off.
    YOKE_UNROLL for (int v = 0; v < V; ++v) floors[v] =
        minimum(maximum(floors[v], Real(1e-5) * means[v]), means[v] / 2);
    const auto scaled = [&](int point, Real kept) {
      const Values state = element.state(result.solution, point);
      return Pde::with_fixed(Pde::state_of(mean + kept * (state - mean)), state);
    };
    const Real kept = min_over_lanes<Real>(lanes, points, [&](int point) {
      Real own = is_above(primitives_of(scaled(point, 1)), floors) ? 1 : 0;
      for (int halving = 1; own < 1 && halving <= 20; ++halving) {
        const Real trial = own + Real(1) / static_cast<Real>(1 << halving);
        if (is_above(primitives_of(scaled(point, trial)), floors)) own = trial;
      }
      return own;
    });
    wait_for_lanes();
    each_lane(lanes, points,
              [&](int point) { scatter(scaled(point, kept), result.solution + element.in_register(point), points); });
    wait_for_lanes();
    each_lane(lanes, mesh.shape.flux_point_count, [&](int row) {
      if (element.other(row).exists())
        write_trace(tables.states, element.in_others_numbering(element.other(row), row),
                    element.state_on_face(result.solution, row));
    });
  }

  /// Transforms along one axis after another, and gives the buffer that holds the modes. With N known, a point's place
  /// on its line takes no division.
  template <int N = 2>
  KOKKOS_FORCEINLINE_FUNCTION const Real* to_modes(const Lanes& lanes, Real* values, Real* spare) const {
    if constexpr (N < max_line_points) {
      if (tables.line_points > N) return to_modes<N + 1>(lanes, values, spare);
    }
    int stride = 1;
    YOKE_UNROLL for (int axis = 0; axis < Pde::dim; ++axis, stride *= N) {
      wait_for_lanes();
      each_lane(lanes, Pde::dim == 2 ? N * N : N * N * N, [&](int point) {
        const int mode = point / stride % N;
        Real sum = 0;
        YOKE_UNROLL for (int i = 0; i < N; ++i) sum +=
            tables.to_modes[mode * N + i] * values[point + (i - mode) * stride];
        spare[point] = sum;
      });
      Real* const transformed = spare;
      spare = values;
      values = transformed;
    }
    wait_for_lanes();
    return values;
  }

  /// The larger of two shares of the energy: that of the highest modes, and that of the next highest among the rest.
  KOKKOS_INLINE_FUNCTION Real high_mode_share(const Lanes& lanes, const Real* modes) const {
    const int points = mesh.shape.points;
    const int n = tables.line_points;
    // In single precision the squares of a product could overflow, or vanish.
    const auto energy = [&](int lowest_degree, int highest_degree) {
      return sum_over_lanes<double>(lanes, points, [&](int mode) {
        const double value = modes[mode];
        return tables.degrees[mode] >= lowest_degree && tables.degrees[mode] <= highest_degree ? value * value : 0;
      });
    };
    const double highest = energy(n - 1, n - 1);
    const int next_degree = n > 3 ? n - 2 : n - 1;  // A slope is no sign of a shock.
    const double next = energy(next_degree, n - 2);
    const double rest = energy(0, next_degree - 1);
    if (highest + next == 0) return 0;
    return static_cast<Real>(maximum(highest / (highest + next + rest), next > 0 ? next / (next + rest) : 0));
  }

  KOKKOS_FORCEINLINE_FUNCTION Real blending_for(Real share) const {
    constexpr Real sharpness = 9.21024;  // It makes the factor 1e-4 where there are no high modes.
    const Real factor = 1 / (1 + std::exp(sharpness * (1 - share / tables.threshold)));
    return factor < Real(1e-3) ? 0 : minimum(factor, static_cast<Real>(tables.settings.max_blending));
  }
};

}  // namespace yoke::fr
