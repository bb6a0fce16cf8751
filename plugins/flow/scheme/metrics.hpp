#pragma once

#include "element/line.hpp"
#include "mesh/part.hpp"

namespace yoke::flow {

/// A metric is dim x dim entries of Jacobian::areas, row by row, and then 1 over the determinant.
constexpr int metric_size(int dim) { return dim * dim + 1; }

/// For each element, its place among those that are not affine, or -1.
std::vector<int> number_curved_elements(const MeshPart& part);

/// One metric for each element, at its centre.
template <class Real>
std::vector<Real> affine_metrics(const MeshPart& part);

/// The metric at each solution point of the curved elements, laid out [element][entry][point].
template <class Real>
std::vector<Real> curved_metrics(const MeshPart& part, const std::vector<int>& curved, const ReferenceLine& line);

}  // namespace yoke::flow
