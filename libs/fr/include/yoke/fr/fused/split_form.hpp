#pragma once

#include <yoke/device.hpp>
#include <yoke/fr/kernels/tables.hpp>
#include <yoke/fr/scheme/settings.hpp>

// Split forms: Gassner, Winters and Kopriva, J. Comput. Phys. 327, 2016. With the skew part of the derivative, the face
// terms stay those of the standard form, and so does diffusion.
// Subcells: Hennemann, Rueda-Ramirez, Hindenlang and Gassner, J. Comput. Phys. 426, 2021.
namespace yoke::fr {

/// Equations whose volume terms may be sums of two-point fluxes.
template <class Pde>
struct SplitForm : Pde {
  using typename Pde::Direction;
  using typename Pde::Local;
  using typename Pde::Real;
  using typename Pde::State;
  static constexpr bool can_split = true;

  int two_point;  ///< Which of the system's, or -1 for the standard form.
  bool central_faces;

  SplitForm(const Pde& pde, const std::optional<SplitSettings>& split)
      : Pde(pde), two_point(split ? split->two_point_flux : -1), central_faces(split && split->central_faces) {}

  YOKE_INLINE bool splits() const { return two_point >= 0; }

  /// What is left for the standard form's volume terms.
  YOKE_INLINE State flux(const Local& at, const Direction& area) const {
    return splits() ? State{} : Pde::flux(at, area);
  }

  YOKE_INLINE State riemann_flux(const Local& left, const Local& right, const Direction& normal) const {
    return central_faces ? two_point_flux(left, right, normal) : Pde::riemann_flux(left, right, normal);
  }

  /// Calls `add(i, terms)` for the volume terms along one line of n points, at which `state_at(i)` gives the solution
  /// and `area_at(i)` the area across the line. Each pair's flux serves both its points.
  template <class StateAt, class AreaAt, class Add>
  KOKKOS_FORCEINLINE_FUNCTION void add_divergence(int n, const SplitTables<LaneType<Real>>& tables, Real blending,
                                                  const StateAt& state_at, const AreaAt& area_at,
                                                  const Add& add) const {
    YOKE_NO_UNROLL for (int i = 0; i < n - 1; ++i) {
      const Local own = this->local(state_at(i));
      const Direction own_area = area_at(i);
      State sum{};
      YOKE_NO_UNROLL for (int j = i + 1; j < n; ++j) {
        const Local other = this->local(state_at(j));
        const State flux = two_point_flux(own, other, own_area + area_at(j));
        const Real share = (1 - blending) / 2;  // The area was twice the mean.
        sum += share * tables.skew[i * n + j] * flux;
        add(j, share * tables.skew[j * n + i] * flux);
      }
      add(i, sum);
    }
    if (!any_lane(blending != 0)) return;
    YOKE_NO_UNROLL for (int i = 0; i < n - 1; ++i) {
      Direction area{};
      for (int k = 0; k < n; ++k) area += tables.subcells[i * n + k] * area_at(k);
      const State flux =
          select(blending != 0,
                 blending * norm(area) *
                     this->rusanov_flux(this->local(state_at(i)), this->local(state_at(i + 1)), area / norm(area)),
                 State{});
      add(i, tables.subcells[(n - 1) * n + i] * flux);
      add(i + 1, -tables.subcells[(n - 1) * n + i + 1] * flux);
    }
  }

 private:
  YOKE_INLINE State two_point_flux(const Local& left, const Local& right, const Direction& area) const {
    return this->system.two_point_flux(two_point, left.own, right.own, area);
  }
};

}  // namespace yoke::fr
