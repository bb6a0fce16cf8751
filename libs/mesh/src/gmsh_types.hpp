#pragma once

#include "element_type.hpp"

namespace yoke::mesh {

/// Null unless it is an element of order 1 to 6.
const ElementType* find_gmsh_type(int number);

}  // namespace yoke::mesh
