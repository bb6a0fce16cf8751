#pragma once

#include "general/phases.hpp"

namespace yoke::flow {

inline constexpr const char* operator_names[operator_count] = {"to faces", "gradient", "divergence", "lift",
                                                               "to flux points"};

/// Null if the case does not use it.
inline const Matrix* matrix_of(Operator which, const ReferenceElement& element, bool viscous) {
  switch (which) {
    case Operator::ToFaces: return &element.to_faces;
    case Operator::Gradient: return viscous ? &element.gradient : nullptr;
    case Operator::Divergence: return &element.divergence;
    case Operator::Lift: return &element.lift;
    default: return element.over_integrates ? &element.to_flux_points : nullptr;
  }
}

}  // namespace yoke::flow
