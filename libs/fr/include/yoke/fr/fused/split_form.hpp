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

  /// A GPU has a kernel of its own for the standard form, which keeps its registers. The host saves the compilation.
  YOKE_INLINE bool splits() const { return on_gpu || two_point >= 0; }

  /// What is left for the standard form's volume terms.
  YOKE_INLINE State flux(const Local& at, const Direction& area) const {
    return splits() ? State{} : Pde::flux(at, area);
  }

  YOKE_INLINE State riemann_flux(const Local& left, const Local& right, const Direction& normal) const {
    return central_faces ? two_point_flux(left, right, normal) : Pde::riemann_flux(left, right, normal);
  }

  /// The volume terms at one point of an element with N points a side. `state_at(point)` gives the element's solution,
  /// and `area_at(axis, point)` its metric.
  template <int N, class StateAt, class AreaAt>
  KOKKOS_FORCEINLINE_FUNCTION State divergence(const SplitTables<Real>& tables, Real blending, int point,
                                               const StateAt& state_at, const AreaAt& area_at) const {
    const Local own = this->local(state_at(point));
    State split{};
    State subcells{};
    YOKE_NO_UNROLL for (int axis = 0, stride = 1; axis < Pde::dim; ++axis, stride *= N) {
      const int i = point / stride % N;
      const int start = point - i * stride;
      const Direction own_area = area_at(axis, point);
      YOKE_NO_UNROLL for (int count = 0; count < N - 1; ++count) {
        const int j = count < i ? count : count + 1;
        const Local other = this->local(state_at(start + j * stride));
        const Direction mean_area = Real(0.5) * (own_area + area_at(axis, start + j * stride));
        split += tables.skew[i * N + j] * two_point_flux(own, other, mean_area);
        if (blending == 0 || j > i + 1 || j < i - 1) continue;
        Direction area{};
        for (int k = 0; k < N; ++k) area += tables.subcells[minimum(i, j) * N + k] * area_at(axis, start + k * stride);
        const Real size = norm(area);
        subcells += tables.subcells[(N - 1) * N + i] * size *
                    this->rusanov_flux(own, other, static_cast<Real>(j - i) / size * area);
      }
    }
    return split + blending * (subcells - split);
  }

 private:
  YOKE_INLINE State two_point_flux(const Local& left, const Local& right, const Direction& area) const {
    return this->system.two_point_flux(two_point, left.own, right.own, area);
  }
};

}  // namespace yoke::fr
