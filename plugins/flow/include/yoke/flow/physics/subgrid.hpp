#pragma once

#include <yoke/flow/physics/viscous.hpp>

namespace yoke::flow {

/// An eddy-viscosity model. In 2D nothing varies or moves along z.
template <class Real>
struct Subgrid {
  /// Entry [j][i] is the derivative of velocity i along axis j.
  template <int Dim>
  using Tensor = Vector<Vector<Real, Dim>, Dim>;

  SubgridModel model;
  Real coefficient;
  Real conduction;  ///< Of internal energy per mass, over the viscosity: gamma / Pr_t.

  explicit Subgrid(const PhysicsSettings& settings)
      : model(settings.subgrid),
        coefficient(static_cast<Real>(std::pow(settings.subgrid_constant, model == SubgridModel::Vreman ? 1 : 2))),
        conduction(static_cast<Real>(settings.gamma / settings.turbulent_prandtl)) {}

  /// The kinematic one.
  template <int Dim>
  YOKE_INLINE Real viscosity(const Tensor<Dim>& gradient, Real filter_width) const {
    Real square = 0;
    YOKE_UNROLL for (int j = 0; j < Dim; ++j) square += dot(gradient[j], gradient[j]);
    if (!any_lane(square > 0)) return 0;
    // Each model is proportional to the gradient's size. Without that, WALE's sixth powers stay in range.
    const Real inverse_size = inverse_sqrt(square);  // Not the quick one: a calm flow's square may be subnormal.
    Tensor<Dim> unit;
    YOKE_UNROLL for (int j = 0; j < Dim; ++j) unit[j] = inverse_size * gradient[j];
    const Real rate = model == SubgridModel::Smagorinsky ? sqrt(2 * symmetric_square(unit))
                      : model == SubgridModel::Vreman    ? vreman(unit)
                                                         : wale(unit);
    return select(square > 0, coefficient * filter_width * filter_width * square * inverse_size * rate, Real(0));
  }

 private:
  /// S:S, for the symmetric part S.
  template <int Dim>
  YOKE_INLINE static Real symmetric_square(const Tensor<Dim>& tensor) {
    Real sum = 0;
    YOKE_UNROLL for (int i = 0; i < Dim; ++i) {
      sum += tensor[i][i] * tensor[i][i];
      YOKE_UNROLL for (int j = 0; j < i; ++j) sum += (tensor[i][j] + tensor[j][i]) * (tensor[i][j] + tensor[j][i]) / 2;
    }
    return sum;
  }

  /// Vreman, Phys. Fluids 16, 2004.
  template <int Dim>
  YOKE_INLINE static Real vreman(const Tensor<Dim>& unit) {
    Real minors = 0;
    YOKE_UNROLL for (int i = 0; i < Dim; ++i) {
      YOKE_UNROLL for (int j = 0; j < i; ++j) minors +=
          dot(unit[i], unit[i]) * dot(unit[j], unit[j]) - dot(unit[i], unit[j]) * dot(unit[i], unit[j]);
    }
    return sqrt(maximum<Real>(minors, 0));
  }

  /// Nicoud and Ducros, Flow Turbul. Combust. 62, 1999.
  template <int Dim>
  YOKE_INLINE static Real wale(const Tensor<Dim>& unit) {
    Tensor<Dim> squared{};
    Real trace = 0;
    YOKE_UNROLL for (int i = 0; i < Dim; ++i) {
      YOKE_UNROLL for (int k = 0; k < Dim; ++k) squared[i] += unit[i][k] * unit[k];
      trace += squared[i][i];
    }
    const Real deviator = maximum<Real>(symmetric_square(squared) - trace * trace / 3, 0);
    const Real strain = symmetric_square(unit);
    const Real root = sqrt(deviator);
    return deviator * root / (strain * strain * sqrt(strain) + deviator * sqrt(root));
  }
};

}  // namespace yoke::flow
