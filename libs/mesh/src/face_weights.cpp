#include "face_weights.hpp"

#include <algorithm>
#include <yoke/mesh/face_area.hpp>

#include "rendezvous.hpp"

namespace yoke::mesh {
namespace {

/// Diffusion through a face goes as the square of its area. A line of cells runs through the two widest, so the third
/// is the measure of the rest.
FaceWeights weights_of(const Mesh& mesh, int cell, double max_weight) {
  const Shape shape = mesh.cells[cell].shape;
  const Corners corners = mesh.corners(cell);
  std::array<double, 6> areas{};
  for (int face = 0; face < static_cast<int>(info(shape).faces.size()); ++face)
    areas[face] = length(flat_face_area(shape, corners, face));
  std::array<double, 6> ranked = areas;
  std::sort(ranked.rbegin(), ranked.rend());
  FaceWeights weights{};
  for (std::size_t face = 0; face < weights.size(); ++face)
    weights[face] = static_cast<int>(std::lround(std::clamp(std::pow(areas[face] / ranked[2], 2), 1.0, max_weight)));
  return weights;
}

}  // namespace

std::vector<FaceWeights> weigh_thin_cells(const Mesh& mesh, const std::vector<Neighbours>& neighbours,
                                          const Communicator& ranks) {
  struct Claim {
    std::int64_t cell;
    int face, weight;
  };
  const auto cells = static_cast<int>(neighbours.size());
  const auto [first, total] = ranks.place(cells);
  const std::vector<std::int64_t> firsts = gather_on_all(ranks, std::vector{first});
  // Their sum must fit in a partitioner's 32 bits.
  const double max_weight = std::clamp(3e8 / static_cast<double>(total), 1.0, 1e3);
  std::vector<FaceWeights> weights;
  weights.reserve(cells);
  std::vector<std::vector<Claim>> claims(ranks.size());
  for (int cell = 0; cell < cells; ++cell) {
    weights.push_back(weights_of(mesh, cell, max_weight));
    for (std::size_t face = 0; face < neighbours[cell].size(); ++face) {
      const Neighbour& other = neighbours[cell][face];
      if (other.cell < 0 || weights[cell][face] == 1) continue;
      const auto home = std::upper_bound(firsts.begin(), firsts.end(), other.cell) - firsts.begin() - 1;
      claims[home].push_back({other.cell, other.face, weights[cell][face]});
    }
  }
  for (const Claim& claim : concatenated(ranks.all_to_all(std::move(claims)))) {
    int& weight = weights[claim.cell - mesh.first_cell][claim.face];
    weight = std::max(weight, claim.weight);
  }
  return weights;
}

}  // namespace yoke::mesh
