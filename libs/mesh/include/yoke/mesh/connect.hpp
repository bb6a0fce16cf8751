#pragma once

#include <yoke/mesh/topology.hpp>

namespace yoke::mesh {

/// The names of the boundaries do not suit the mesh. Its parts let a caller point to where the names were written.
class BoundaryError : public InputError {
 public:
  BoundaryError(const Mesh& mesh, int which, const std::string& own_problem, const std::string& own_remedy,
                std::string unnamed = "")
      : InputError(mesh.source, own_problem, own_remedy),
        boundary(which),
        problem(own_problem),
        remedy(own_remedy),
        missing(std::move(unnamed)) {}

  int boundary;  ///< The name at fault, or -1 if one is missing.
  std::string problem;
  std::string remedy;
  std::string missing;
};

/// Gives every face a neighbour, or one of the boundaries by its place in that list. The mesh is whole;
/// for `inner`, see Topology. Throws InputError.
std::vector<Neighbours> connect(Mesh& mesh, const std::vector<std::string>& boundaries,
                                const std::vector<FaceSet>& inner = {});

}  // namespace yoke::mesh
