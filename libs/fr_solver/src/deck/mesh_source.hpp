#pragma once

#include <yoke/fr_solver/deck/definition.hpp>
#include <yoke/mesh/distribute.hpp>
#include <yoke/value.hpp>

namespace yoke::fr {

/// The mesh that a solver's block names: a file, or a box. Throws InputError.
Mesh read_mesh(const SystemDescription& system, const Value& options);
Mesh read_mesh_file(const Value& file);

/// Gives the mesh the block's boundaries, and divides it among the ranks. Throws InputError.
DividedMesh divide_mesh(Mesh mesh, const SolverDefinition& definition, const Value& options, int ranks);

}  // namespace yoke::fr
