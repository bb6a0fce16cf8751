#pragma once

#include <yoke/value.hpp>

#include "mesh/mesh.hpp"

namespace yoke::flow {

/// The mesh that a deck's `flow` block names: a file, or a box. Throws InputError.
Mesh read_mesh(const Value& options);

}  // namespace yoke::flow
