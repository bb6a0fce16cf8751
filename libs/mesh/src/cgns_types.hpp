#pragma once

#include <cstdint>

#include "element_type.hpp"

namespace yoke::mesh {

/// By its number in ElementType_t. Null for a node, a mixed section, a polygon or a polyhedron.
const ElementType* find_cgns_type(std::int64_t number);

}  // namespace yoke::mesh
