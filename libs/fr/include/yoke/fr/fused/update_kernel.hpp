#pragma once

#include <yoke/fr/fused/tile.hpp>
#include <yoke/fr/kernels/fault_flag.hpp>

namespace yoke::fr {

/// The second kernel of a stage: adds the neighbours' parts of the face fluxes, and leaves the new values on the
/// faces in their traces.
template <class Pde, int N, class Tile>
struct UpdateKernel {
  using Real = typename Pde::Real;
  static constexpr int Dim = Pde::dim;

  MeshTables<Real> mesh;
  FaceFluxes<Real> fluxes;
  Pde pde;
  Real* solution;
  Real step;
  LineOperators<Real, N> operators;
  ElementRange range;
  FaultFlag fault;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    YOKE_TEAM_SHARED Workspace updated;
    const Tile tile(team, range);
    add_neighbour_fluxes(team, tile, updated);
    end_phase(team);
    publish_face_values(team, tile, updated);
  }

 private:
  static constexpr int V = Tile::variables;
  static constexpr int P = Tile::element_points;
  using Workspace = Real[V][Tile::points];

  KOKKOS_FORCEINLINE_FUNCTION static TracePoint trace_at(Link link, int face_point) {
    return Tile::in_trace(link, across_face(N, link.orientation(), face_point));
  }

  KOKKOS_FORCEINLINE_FUNCTION Real inverse_volume(std::int64_t element, int point) const {
    constexpr int size = Metric<Real, Dim>::size;
    constexpr CurvedLayout layout = tensor_layout(Dim, N);
    const std::int64_t curved = mesh.any_curved ? mesh.curved[element] : -1;
    return curved >= 0 ? mesh.curved_metrics[curved * mesh.layout.size() + layout.inverse_volume() + point]
                       : mesh.affine_metrics[element * size + size - 1];
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_neighbour_fluxes(const Team& team, const Tile& tile, Workspace& updated) const {
    tile.for_each_point(team, [&](int task, int element, int point) {
      const auto links = gather<Link, 2 * Dim>(mesh.other + (tile.first + element) * 2 * Dim, 1);
      Real* stored = solution + tile.in_register(element, point);
      Vector<Real, V> state = gather<Real, V>(stored, P);
      const Real scale = step * inverse_volume(tile.first + element, point);

      Vector<Real, V> inflow{};
      YOKE_UNROLL for (int face = 0; face < 2 * Dim; ++face) {
        if (!links[face].exists()) continue;
        const int i = index_along(N, face / 2, point);
        const auto lift = static_cast<Real>(mesh.line->lift[face % 2 == 0 ? i : N - 1 - i]);
        inflow += lift * read_trace<Real, V>(fluxes, trace_at(links[face], line_through(N, face / 2, point)));
      }
      state += scale * inflow;
      scatter(state, stored, P);
      scatter(state, &updated[0][Tile::cell(task)], Tile::points);
      fault.check(pde, state, static_cast<int>(tile.first) + element);
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void publish_face_values(const Team& team, const Tile& tile,
                                                       const Workspace& updated) const {
    tile.for_each_line(team, [&](int /*task*/, const typename Tile::Line& line) {
      YOKE_UNROLL for (int side = 0; side < 2; ++side) {
        const Link link = mesh.other[((tile.first + line.element) * Dim + line.axis) * 2 + side];
        if (!link.exists()) continue;
        const auto on_face =
            operators.to_end(side, [&](int i) { return gather<Real, V>(&updated[0][line.at(i)], Tile::points); });
        write_trace(fluxes.overwritten(), trace_at(link, line.index), on_face);
      }
    });
  }
};

}  // namespace yoke::fr
