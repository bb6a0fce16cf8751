#pragma once

#include <yoke/fr/general/tile_thread.hpp>

// The two halves of a stage, for a tile of elements. Each pointwise part takes its input straight from the registers
// that hold a product's sums.
namespace yoke::fr {

/// A kernel without the subgrid model needs fewer registers.
template <class Pde, bool Subgrid>
struct TileFluxKernel {
  using Real = typename Pde::Real;

  PointTerms<Pde> terms;
  TileLayout layout;
  PiecewiseMatrix<Real> to_faces;
  PiecewiseMatrix<Real> to_quadrature_points;
  PiecewiseMatrix<Real> gradient;
  PiecewiseMatrix<Real> divergence;
  ElementRange range;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    const Thread own(team, terms.mesh, range, layout.bands);
    load(own);
    team.team_barrier();
    if constexpr (Pde::diffuses) {
      find_jumps(own);
      team.team_barrier();
      find_gradients(own);
      team.team_barrier();
    }
    find_face_fluxes(own);
    YOKE_NO_UNROLL for (int round = 0; round < layout.rounds; ++round) {
      if (over_integrates()) interpolate(own, round);
      if (over_integrates() || Pde::diffuses) team.team_barrier();
      find_volume_fluxes(own, round);
      team.team_barrier();
      add_divergence(own, round);
      if (round + 1 < layout.rounds) team.team_barrier();
    }
  }

 private:
  using Thread = TileThread<Pde>;
  using Values = typename Pde::Values;
  using Gradient = typename Pde::Gradient;
  static constexpr int Dim = Pde::dim;
  static constexpr int V = Pde::stored;

  KOKKOS_FORCEINLINE_FUNCTION bool over_integrates() const { return layout.quadrature_solution > 0; }
  KOKKOS_FORCEINLINE_FUNCTION int face_bands() const { return layout.gradients - layout.faces; }
  KOKKOS_FORCEINLINE_FUNCTION static Real filter_width(const Thread& own) {
    return Subgrid ? own.element().filter_width() : 0;
  }
  KOKKOS_FORCEINLINE_FUNCTION static Gradient by_axis(const Vector<Real, Dim * V>& columns) {
    Gradient parts;
    YOKE_UNROLL for (int k = 0; k < Dim * V; ++k) parts[k / V][k % V] = columns[k];
    return parts;
  }

  KOKKOS_FORCEINLINE_FUNCTION void load(const Thread& own) const {
    const MeshTables<Real>& mesh = terms.mesh;
    own.bring_sides(mesh.shape, mesh.own, terms.states.data);
    own.fill(0, mesh.shape.points, [&](int point) { return own.element().state(terms.stage.input, point); });
    own.prefetch_record(0, mesh.layout.size());
    YOKE_UNROLL for (const Real* term : terms.stage.terms) own.prefetch_register(term, mesh.shape.points);
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_jumps(const Thread& own) const {
    own.multiply(to_faces, 0, 0, face_bands(), [&](int band, const auto& on_face) {
      const int row = own.point_in(band, terms.mesh.shape.flux_point_count);
      own.set(layout.faces + band, row < 0 ? Values{} : terms.jump(own.element(), row, on_face[0]));
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_gradients(const Thread& own) const {
    own.template multiply<Dim>(gradient, 0, 0, layout.faces, [&](int band, const Gradient& reference) {
      const int point = maximum(0, own.point_in(band, terms.mesh.shape.points));
      const Gradient physical = own.element().metric(point).to_physical(reference);
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) own.set(layout.gradients + band * Dim + axis, physical[axis]);
    });
  }

  /// What is interpolated is the gradient if the system diffuses, and otherwise the state.
  KOKKOS_FORCEINLINE_FUNCTION void find_face_fluxes(const Thread& own) const {
    const auto find = [&](int band, const auto& on_face) {
      Values flux{};
      if (const int row = own.point_in(band, terms.mesh.shape.flux_point_count); row >= 0) {
        if constexpr (Pde::diffuses) {
          flux = terms.outward_flux(own.element(), row, own[layout.faces + band], filter_width(own),
                                    [&] { return by_axis(on_face[0]); });
        } else {
          flux = terms.outward_flux(own.element(), row, on_face[0], 0, [] { return Gradient{}; });
        }
      }
      own.set(layout.faces + band, flux);
    };
    own.template multiply<1, Pde::diffuses ? Dim : 1>(to_faces, 0, Pde::diffuses ? layout.gradients : 0, face_bands(),
                                                      find);
  }

  KOKKOS_FORCEINLINE_FUNCTION int bands_in(int round) const {
    return minimum(layout.round_bands, bands_for(terms.mesh.shape.quadrature_points) - round * layout.round_bands);
  }

  KOKKOS_FORCEINLINE_FUNCTION void interpolate(const Thread& own, int round) const {
    const int first_piece = round * layout.round_bands / 2;
    own.multiply(to_quadrature_points, first_piece, 0, bands_in(round),
                 [&](int band, const auto& state) { own.set(layout.quadrature_solution + band, state[0]); });
    if constexpr (Pde::diffuses) {
      own.template multiply<1, Dim>(
          to_quadrature_points, first_piece, layout.gradients, bands_in(round), [&](int band, const auto& columns) {
            const Gradient parts = by_axis(columns[0]);
            YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) own.set(layout.fluxes + band * Dim + axis, parts[axis]);
          });
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_volume_fluxes(const Thread& own, int round) const {
    own.by_warps(bands_in(round), [&](int band) {
      const int first = layout.fluxes + band * Dim;
      const auto keep = [&](int axis, const Values& flux) { own.set(first + axis, flux); };
      const int point = own.point_in(round * layout.round_bands + band, terms.mesh.shape.quadrature_points);
      if (point < 0) {
        YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) keep(axis, Values{});
        return;
      }
      Gradient slopes{};
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
        if constexpr (Pde::diffuses) slopes[axis] = own[first + axis];
      }
      terms.find_volume_fluxes(own.element(), point, own[layout.quadrature_solution + band], slopes, filter_width(own),
                               keep);
    });
  }

  /// The last round stores the stage.
  KOKKOS_FORCEINLINE_FUNCTION void add_divergence(const Thread& own, int round) const {
    own.multiply(divergence, round * pieces_for(layout.faces), 0, layout.faces, [&](int band, const auto& part) {
      const Values sum = round == 0 ? part[0] : part[0] + own[layout.divergence + band];
      if (round + 1 < layout.rounds) return own.set(layout.divergence + band, sum);
      if (const int point = own.point_in(band, terms.mesh.shape.points); point >= 0)
        terms.store(own.element(), point, own[band], sum);
    });
  }
};

template <class Pde>
struct TileUpdateKernel {
  using Real = typename Pde::Real;

  PointTerms<Pde> terms;
  TileLayout layout;
  PiecewiseMatrix<Real> lift;
  PiecewiseMatrix<Real> to_faces;
  ElementRange range;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    const MeshTables<Real>& mesh = terms.mesh;
    const TileThread<Pde> own(team, mesh, range, layout.gradients);
    own.prefetch_register(terms.stage.output, mesh.shape.points);
    own.bring_sides(mesh.shape, mesh.other, terms.fluxes.data);
    own.prefetch_record(mesh.layout.inverse_volume(), mesh.shape.points);
    team.team_barrier();
    own.fill(layout.faces, mesh.shape.flux_point_count,
             [&](int row) { return terms.neighbour_flux(own.element(), row); });
    team.team_barrier();
    own.multiply(lift, 0, 0, layout.faces, [&](int band, const auto& lifted) {
      const int point = own.point_in(band, mesh.shape.points);
      own.set(band,
              point < 0 ? typename Pde::Values{} : terms.add_lifted(own.element(), own.index(), point, lifted[0]));
    });
    team.team_barrier();
    own.multiply(to_faces, 0, 0, layout.gradients - layout.faces, [&](int band, const auto& on_face) {
      if (const int row = own.point_in(band, mesh.shape.flux_point_count); row >= 0)
        terms.publish(own.element(), row, on_face[0]);
    });
  }
};

}  // namespace yoke::fr
