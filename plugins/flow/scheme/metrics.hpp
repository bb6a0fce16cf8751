#pragma once

#include "element/line.hpp"
#include "mesh/part.hpp"
#include "scheme/metric_layout.hpp"

namespace yoke::flow {

/// For each element, its place among those that are not affine, or -1.
std::vector<int> number_curved_elements(const MeshPart& part);

/// One metric for each element, at its centre.
template <class Real>
std::vector<Real> affine_metrics(const MeshPart& part);

/// A CurvedLayout for each element that is not affine. The values are exact. With straight edges the quadrature
/// integrates them exactly too, so a uniform flow stays uniform at every order.
template <class Real>
std::vector<Real> curved_metrics(const MeshPart& part, const std::vector<int>& curved, const ReferenceLine& line);

}  // namespace yoke::flow
