#pragma once

#include <yoke/fr/system/vector.hpp>

// Inside an element, dq/dt = S - (div F + B grad q) / J, where J is the Jacobian of the element's map and the bracket
// is taken in the reference element.
namespace yoke::fr {

/// Calls `keep(axis, flux)` with the flux through `area_of(axis)`, for each reference axis. The gradient is physical.
template <class Pde, class AreaOf, class Keep>
YOKE_INLINE void volume_fluxes(const Pde& pde, const typename Pde::Values& values,
                               const typename Pde::Gradient& gradient, typename Pde::Real filter_width,
                               const AreaOf& area_of, const Keep& keep) {
  const auto at = pde.local(values);
  const auto diffusion = pde.diffusion(at, gradient, filter_width);
  YOKE_UNROLL for (int axis = 0; axis < Pde::dim; ++axis) {
    const typename Pde::Direction area = area_of(axis);
    auto flux = pde.flux(at, area);
    pde.add_diffusive_flux(at, diffusion, area, flux);
    keep(axis, flux);
  }
}

/// The terms of dq/dt that have derivatives and are no divergence: a source of the corrected `gradient`, and the
/// non-conservative product. That takes `slope_of(axis)`, the derivative of the element's own polynomial along a
/// reference axis, since the faces add the jumps. A split form has the product among its two-point terms.
template <class Pde, class Metric, class SlopeOf>
YOKE_INLINE typename Pde::State derivative_terms(const Pde& pde, const typename Pde::Values& values,
                                                 [[maybe_unused]] const typename Pde::Gradient& gradient,
                                                 [[maybe_unused]] typename Pde::Real filter_width,
                                                 [[maybe_unused]] const Metric& metric,
                                                 [[maybe_unused]] const SlopeOf& slope_of) {
  const auto at = pde.local(values);
  typename Pde::State rate{};
  if constexpr (Pde::source_reads_gradient) rate = pde.source(at, gradient);
  if constexpr (Pde::axisymmetric) rate += pde.axisymmetric_smoothing(at, gradient, filter_width);
  if constexpr (Pde::gives_product) {
    if (pde.splits()) return rate;
    YOKE_UNROLL for (int axis = 0; axis < Pde::dim; ++axis) rate +=
        -metric.inverse_volume * pde.product(at, slope_of(axis), metric.areas[axis]);
  }
  return rate;
}

/// dq/dt, from the divergence in the reference element and the `other` terms, which include `derivative_terms`.
template <class Pde>
YOKE_INLINE typename Pde::State time_derivative([[maybe_unused]] const Pde& pde,
                                                [[maybe_unused]] const typename Pde::Values& values,
                                                const typename Pde::State& divergence,
                                                typename Pde::Real inverse_volume, const typename Pde::State& other,
                                                [[maybe_unused]] bool with_stiff_source) {
  typename Pde::State rate = other - inverse_volume * divergence;
  if constexpr (Pde::gives_source && !Pde::source_reads_gradient) rate += pde.source(pde.local(values), {});
  if constexpr (Pde::gives_stiff_source) {
    if (with_stiff_source) rate += pde.system.stiff_source(pde.local(values).own);
  }
  return rate;
}

/// Completes a stage's output with the neighbours' parts of the face fluxes, lifted into the element.
template <class State, class Real>
YOKE_INLINE State with_inflow(const State& state, Real step, Real inverse_volume, const State& lifted) {
  return state + step * inverse_volume * lifted;
}

}  // namespace yoke::fr
