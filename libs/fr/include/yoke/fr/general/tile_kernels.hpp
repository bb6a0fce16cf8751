#pragma once

#include <yoke/fr/general/tile_thread.hpp>

// The two halves of a stage, for a tile of elements. Each pointwise part takes its input straight from the registers
// that hold a product's sums.
namespace yoke::fr {

/// What a flux kernel can do. Each kind can also do what those before it can, and needs more registers.
enum class TileKind : std::uint8_t { Plain, OverIntegrating, WithFilterWidth };

template <class Pde, class Teams, TileKind Kind>
struct TileFluxKernel {
  using Real = typename Pde::Real;
  using Team = typename Teams::Team;

  PointTerms<Pde> terms;
  TileLayout layout;
  PiecewiseMatrix<Real> to_faces;
  PiecewiseMatrix<Real> to_quadrature_points;
  PiecewiseMatrix<Real> gradient;
  PiecewiseMatrix<Real> divergence;
  PiecewiseMatrix<Real> lift;
  ElementRange range;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    const Thread own(team, terms.mesh, range, layout.bands);
    load(own);
    team.team_barrier();
    if constexpr (Pde::needs_gradient) {
      find_jumps(own);
      team.team_barrier();
      find_gradients(own);
      team.team_barrier();
    }
    if constexpr (Pde::has_derivative_terms) find_derivative_terms(own);
    find_face_fluxes(own);
    // `OverIntegrating` always takes this branch, but without the test nvcc 13 makes it 2 to 5% slower.
    if constexpr (Kind != TileKind::Plain) {
      if (layout.quadrature_solution > 0) return over_integrate(team, own);
    }
    if constexpr (Pde::needs_gradient) team.team_barrier();
    find_volume_fluxes(own, 0);
    team.team_barrier();
    own.multiply(divergence, 0, layout.faces, [&](int band, const auto& sum) { store(own, band, sum[0]); });
  }

 private:
  using Thread = TileThread<Pde, Teams, Pde::stored>;
  using Values = typename Pde::Values;
  using Gradient = typename Pde::Gradient;
  static constexpr int Dim = Pde::dim;
  static constexpr int V = Pde::stored;

  KOKKOS_FORCEINLINE_FUNCTION static Real filter_width(const Thread& own) {
    return Kind == TileKind::WithFilterWidth ? own.element().filter_width() : 0;
  }
  KOKKOS_FORCEINLINE_FUNCTION static Gradient by_axis(const Vector<Real, Dim * V>& columns) {
    Gradient parts;
    YOKE_UNROLL for (int k = 0; k < Dim * V; ++k) parts[k / V][k % V] = columns[k];
    return parts;
  }

  KOKKOS_FORCEINLINE_FUNCTION void load(const Thread& own) const {
    const MeshTables<Real>& mesh = terms.mesh;
    const bool copies_centre = Pde::diffuses && own.leads_element();
    const Real centre = copies_centre ? own.element().central_inverse_volume() : 0;  // It overlaps the other loads.
    own.bring_sides(mesh.shape, mesh.own, terms.states.data);
    own.fill(0, mesh.shape.points, [&](int point) { return own.element().values(terms.stage.input, point); });
    own.prefetch_record(0, mesh.layout.size());
    if (copies_centre) own.centre() = centre;
    YOKE_UNROLL for (const Real* term : terms.stage.terms) own.prefetch_register(term, mesh.shape.points);
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_jumps(const Thread& own) const {
    own.multiply(to_faces, 0, layout.face_bands, [&](int band, const auto& on_face) {
      const int row = own.point_in(band, terms.mesh.shape.flux_point_count);
      own.set(layout.faces + band, row < 0 ? Values{} : terms.jump(own.element(), row, on_face[0]));
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_gradients(const Thread& own) const {
    own.template multiply<Dim>(gradient, 0, layout.faces, [&](int band, const Gradient& reference) {
      const int point = maximum(0, own.point_in(band, terms.mesh.shape.points));
      const Gradient physical = own.element().metric(point).to_physical(reference);
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) own.set(layout.gradients + band * Dim + axis, physical[axis]);
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_derivative_terms(const Thread& own) const {
    own.by_warps(layout.faces, [&](int band) {
      const int point = own.point_in(band, terms.mesh.shape.points);
      if (point < 0) return;
      Gradient slopes{};
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
        if constexpr (Pde::source_reads_gradient) slopes[axis] = own[layout.gradients + band * Dim + axis];
      }
      own.set(layout.derivative_terms + band,
              terms.find_derivative_terms(own.element(), point, slopes, own.element().filter_width(),
                                          [&](int k) { return own.solution_at(k); }));
    });
  }

  /// Where the jumps are at hand they give the values on the faces, and only diffusion needs a product.
  KOKKOS_FORCEINLINE_FUNCTION void find_face_fluxes(const Thread& own) const {
    const auto find = [&](int band, const auto& given, const auto& gradient_there) {
      typename Pde::State flux{};
      if (const int row = own.point_in(band, terms.mesh.shape.flux_point_count); row >= 0)
        flux = terms.outward_flux(own.element(), row, given(), own.centre(), filter_width(own), gradient_there);
      own.set(layout.faces + band, Pde::with_fixed(flux));
    };
    if constexpr (Pde::diffuses) {
      own.template multiply<1, Dim>(to_faces, layout.gradients, layout.face_bands, [&](int band, const auto& on_face) {
        find(
            band, [&] { return own[layout.faces + band]; }, [&] { return by_axis(on_face[0]); });
      });
    } else if constexpr (Pde::needs_gradient) {
      own.by_warps(layout.face_bands, [&](int band) {
        find(
            band, [&] { return own[layout.faces + band]; }, [] { return Gradient{}; });
      });
    } else {
      own.multiply(to_faces, 0, layout.face_bands, [&](int band, const auto& on_face) {
        find(
            band, [&] { return on_face[0]; }, [] { return Gradient{}; });
      });
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION int bands_in(int round) const {
    return minimum(layout.round_bands, bands_for(terms.mesh.shape.quadrature_points) - round * layout.round_bands);
  }

  /// Each of the first warps keeps one piece of the divergence in its registers through all the rounds.
  KOKKOS_FORCEINLINE_FUNCTION void over_integrate(const Team& team, const Thread& own) const {
    const int pieces = pieces_for(layout.faces);
    const bool has_piece = own.warp() < pieces;
    PieceSums<Real, 1, V> sums{};
    team.team_barrier();
    if (has_piece) own.add_product(lift, own.warp(), 0, 1, sums);
    YOKE_NO_UNROLL for (int round = 0; round < layout.rounds; ++round) {
      team.team_barrier();
      interpolate(own, round);
      team.team_barrier();
      find_volume_fluxes(own, round);
      team.team_barrier();
      if (has_piece) own.add_product(divergence, round * pieces + own.warp(), 0, 1, sums);
    }
    YOKE_UNROLL for (int half = 0; half < 2; ++half) store(own, 2 * own.warp() + half, sums[half][0]);
  }

  /// The state and each axis of the gradient are separate tasks, since a round has too few pieces for all the warps.
  KOKKOS_FORCEINLINE_FUNCTION void interpolate(const Thread& own, int round) const {
    constexpr int fields = Pde::diffuses ? 1 + Dim : 1;
    own.by_warps(pieces_for(bands_in(round)) * fields, [&](int task) {
      const int piece = task / fields;
      const int axis = task % fields - 1;
      const int stride = axis < 0 ? 1 : Dim;
      PieceSums<Real, 1, V> sums{};
      own.add_product(to_quadrature_points, round * layout.round_bands / 2 + piece,
                      axis < 0 ? 0 : layout.gradients + axis, stride, sums);
      const int first = axis < 0 ? layout.quadrature_solution : layout.fluxes + axis;
      YOKE_UNROLL for (int half = 0; half < 2; ++half) own.set(first + (2 * piece + half) * stride, sums[half][0]);
    });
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

  KOKKOS_FORCEINLINE_FUNCTION void store(const Thread& own, int band, const Values& divergence_there) const {
    if (const int point = own.point_in(band, terms.mesh.shape.points); point >= 0)
      terms.store(own.element(), point, own[band], divergence_there,
                  Pde::has_derivative_terms ? own[layout.derivative_terms + band] : Values{});
  }
};

/// `AddsFluxes` is that of UpdateParts. As a branch it would cost the stages registers.
template <class Pde, class Teams, bool AddsFluxes>
struct TileUpdateKernel {
  using Real = typename Pde::Real;
  using State = typename Pde::State;

  PointTerms<Pde> terms;
  TileLayout layout;
  PiecewiseMatrix<Real> lift;
  PiecewiseMatrix<Real> to_faces;
  ElementRange range;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const typename Teams::Team& team) const {
    const MeshTables<Real>& mesh = terms.mesh;
    const TileThread<Pde, Teams, Pde::evolved> own(team, mesh, range, layout.update_bands());
    if constexpr (AddsFluxes) {
      own.prefetch_register(terms.stage.output, mesh.shape.points);
      own.bring_sides(mesh.shape, mesh.other, terms.fluxes.data);
      own.prefetch_record(mesh.layout.inverse_volume(), mesh.shape.points);
      team.team_barrier();
      own.fill(layout.faces, mesh.shape.flux_point_count,
               [&](int row) { return terms.neighbour_flux(own.element(), row); });
      team.team_barrier();
      own.multiply(lift, 0, layout.faces, [&](int band, const auto& lifted) {
        const int point = own.point_in(band, mesh.shape.points);
        own.set(band, point < 0 ? State{} : terms.add_lifted(own.element(), own.index(), point, lifted[0]));
      });
    } else {
      own.bring_sides(mesh.shape, mesh.other, nullptr);
      own.fill(0, mesh.shape.points, [&](int point) { return terms.read_output(own.element(), own.index(), point); });
    }
    if (!terms.parts.interpolates) return;
    team.team_barrier();
    own.multiply(to_faces, 0, layout.face_bands, [&](int band, const auto& on_face) {
      if (const int row = own.point_in(band, mesh.shape.flux_point_count); row >= 0)
        own.element().write_other(terms.states, row, on_face[0]);
    });
  }
};

}  // namespace yoke::fr
