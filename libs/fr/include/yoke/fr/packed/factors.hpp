#pragma once

#include <yoke/element/reference.hpp>

// The operators of over-integration as sparse factors, in the order in which they act. On quads and hexes there is one
// for each axis, which is sum factorisation, and on prisms one for the triangle and one for the line. On other shapes
// there is only the operator itself.
namespace yoke::fr {

std::vector<element::Matrix> factors_to_quadrature_points(const element::ReferenceElement& element);
std::vector<element::Matrix> factors_of_divergence(const element::ReferenceElement& element);

}  // namespace yoke::fr
