#pragma once

#include <yoke/fr/scheme/discretisation.hpp>

namespace yoke::fr {

/// The bounding box, the boundaries and the worst element, a line each, of a partition that is the whole mesh.
std::vector<std::string> report_mesh(const Discretisation& scheme, const std::vector<std::string>& boundaries);

}  // namespace yoke::fr
