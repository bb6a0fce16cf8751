#pragma once

#include <limits>
#include <map>
#include <numeric>
#include <yoke/communicator.hpp>
#include <yoke/mesh/partition.hpp>

#include "face_weights.hpp"

namespace yoke::mesh {

/// No part may cost more than the mean by over this share.
inline constexpr double imbalance = 0.01;

inline int cost_of(const Mesh& mesh, int cell) {
  // By Shape. The others have fewer points than quads and hexes, but no sum factorisation.
  constexpr int shape_costs[element_shapes] = {3, 5, 4, 3, 2, 3};
  // In proportion to the bytes that a stage moves: a curved element also reads a metric at every point.
  return shape_costs[static_cast<int>(mesh.cells[cell].shape)] * (mesh.map(cell).is_affine() ? 2 : 3);
}

/// The cells of a mesh or a slice, and those that they share faces with, in the integers of a partitioner.
template <class Index>
struct DualGraph {
  std::vector<Index> costs;
  std::vector<Index> degrees;
  std::vector<Index> adjacent;
  std::vector<Index> shared_faces;  ///< The sum of their weights.

  /// Collective.
  DualGraph(const Mesh& mesh, const std::vector<Neighbours>& neighbours, const Communicator& ranks, Cuts cuts) {
    const std::vector<FaceWeights> weights =
        cuts == Cuts::AcrossLayers ? weigh_thin_cells(mesh, neighbours, ranks) : std::vector<FaceWeights>();
    for (int cell = 0; cell < static_cast<int>(neighbours.size()); ++cell) {
      // Partitioners take no loops and no double edges, and a thin periodic mesh has both.
      std::map<std::int64_t, Index> faces_with;
      for (std::size_t face = 0; face < neighbours[cell].size(); ++face) {
        if (const std::int64_t other = neighbours[cell][face].cell; other >= 0 && other != mesh.first_cell + cell)
          faces_with[other] += weights.empty() ? 1 : weights[cell][face];
      }
      for (const auto& [other, count] : faces_with) {
        adjacent.push_back(static_cast<Index>(other));
        shared_faces.push_back(count);
      }
      degrees.push_back(static_cast<Index>(faces_with.size()));
      costs.push_back(cost_of(mesh, cell));
    }
    // A partitioner adds up both.
    const double largest_sum = std::max(ranks.sum(std::accumulate(costs.begin(), costs.end(), 0.0)),
                                        ranks.sum(std::accumulate(shared_faces.begin(), shared_faces.end(), 0.0)));
    if (largest_sum > static_cast<double>(std::numeric_limits<Index>::max())) {
      throw RunError("the mesh is too large for a partitioner that counts in 32 bits",
                     "Build Yoke with a PT-Scotch of 64-bit integers, and give a box, binary Gmsh 4.1 or CGNS.");
    }
  }

  /// Where each cell's neighbours start, and then their number.
  std::vector<Index> starts() const {
    std::vector<Index> sums(degrees.size() + 1);
    std::partial_sum(degrees.begin(), degrees.end(), sums.begin() + 1);
    return sums;
  }
};

}  // namespace yoke::mesh
