#include "join_slices.hpp"

#include <algorithm>
#include <yoke/mesh/connect.hpp>
#include <yoke/split_mix.hpp>

#include "face_join.hpp"
#include "rendezvous.hpp"
#include "skin.hpp"

namespace yoke::mesh {
namespace {

/// The faces travel a share at a time, which keeps them smaller than the mesh.
constexpr std::uint64_t face_rounds = 8;

using NodeNumbers = std::array<std::int64_t, 4>;

struct SentFace {
  NodeNumbers nodes;
  CellFace place;
  std::array<float, 3> normal;
};

NodeNumbers numbers_of(const Mesh& mesh, int cell, int face) {
  const FaceNodes nodes = mesh.face_nodes(cell, face);
  NodeNumbers numbers = {-1, -1, -1, -1};
  for (int corner = 0; corner < corner_count(nodes); ++corner) numbers[corner] = mesh.node_number(nodes[corner]);
  return numbers;
}

/// The same from either side.
std::uint64_t face_hash(const NodeNumbers& nodes) { return split_mix(*std::max_element(nodes.begin(), nodes.end())); }

std::optional<std::array<Neighbour, 2>> join_sent(const SentFace& a, const SentFace& b) {
  // What single precision leaves in doubt is judged with the skin.
  constexpr float opposed = -1e-5F;
  if (!(a.normal[0] * b.normal[0] + a.normal[1] * b.normal[1] + a.normal[2] * b.normal[2] < opposed))
    return std::nullopt;
  const auto by_corners_of_a = [&](const NodeNumbers& nodes) {
    FaceNodes corners{};
    std::transform(nodes.begin(), nodes.end(), corners.begin(), [&](std::int64_t node) {
      return node < 0 ? -1 : static_cast<int>(std::find(a.nodes.begin(), a.nodes.end(), node) - a.nodes.begin());
    });
    return corners;
  };
  return join_faces(a.place, b.place, by_corners_of_a(a.nodes), by_corners_of_a(b.nodes));
}

std::vector<Neighbour> pair_up(const std::vector<SentFace>& faces) {
  std::vector<std::pair<NodeNumbers, std::size_t>> keys(faces.size());
  for (std::size_t k = 0; k < faces.size(); ++k) {
    keys[k] = {faces[k].nodes, k};
    std::sort(keys[k].first.begin(), keys[k].first.end(), std::greater());
  }
  std::sort(keys.begin(), keys.end());
  std::vector<Neighbour> across(faces.size());
  for (auto first = keys.begin(), end = first; first != keys.end(); first = end) {
    end = std::find_if(first, keys.end(), [&](const auto& key) { return key.first != first->first; });
    if (end - first != 2) continue;
    const auto sides = join_sent(faces[first[0].second], faces[first[1].second]);
    for (int side = 0; sides && side < 2; ++side) across[first[side].second] = (*sides)[side];
  }
  return across;
}

}  // namespace

std::vector<Neighbours> join_inner_faces(const Mesh& mesh, const Communicator& ranks) {
  std::vector<std::array<std::uint8_t, 6>> round_of(mesh.cells.size());
  for (int cell = 0; cell < static_cast<int>(mesh.cells.size()); ++cell) {
    for (int face = 0; face < 6; ++face)
      round_of[cell][face] =
          face < mesh.face_count(cell) ? face_hash(numbers_of(mesh, cell, face)) % face_rounds : face_rounds;
  }
  const auto home_of = [&](const SentFace& face) {
    return static_cast<int>(face_hash(face.nodes) / face_rounds % ranks.size());
  };
  std::vector<Neighbours> neighbours(mesh.cells.size());
  for (std::uint64_t round = 0; round < face_rounds; ++round) {
    std::vector<SentFace> faces;
    std::vector<Neighbour*> slots;
    for (int cell = 0; cell < static_cast<int>(mesh.cells.size()); ++cell) {
      for (int face = 0; face < 6; ++face) {
        if (round_of[cell][face] != round) continue;
        const Point outward = mesh.outward(cell, face);
        SentFace& sent = faces.emplace_back(SentFace{numbers_of(mesh, cell, face), face_of(mesh, cell, face), {}});
        for (int axis = 0; axis < 3; ++axis) sent.normal[axis] = static_cast<float>(outward[axis] / length(outward));
        slots.push_back(&neighbours[cell][face]);
      }
    }
    const std::vector<Neighbour> across = ask(ranks, std::move(faces), home_of, pair_up);
    for (std::size_t k = 0; k < slots.size(); ++k) *slots[k] = across[k];
  }
  return neighbours;
}

std::vector<Neighbours> connect_slices(Mesh& mesh, const std::vector<std::string>& boundaries,
                                       const Communicator& ranks) {
  std::vector<Neighbours> neighbours = join_inner_faces(mesh, ranks);
  Skin skin(mesh, neighbours, ranks);
  const std::vector<Point> unmoved = skin.mesh.nodes;
  std::vector<Neighbours> found;
  ranks.on_root([&] { found = connect(skin.mesh, boundaries, skin.inner); });
  mesh.warnings = skin.mesh.warnings;
  mesh.rotations = skin.mesh.rotations;

  for (Neighbours& faces : found) {
    for (Neighbour& other : faces) {
      if (other.cell >= 0) other.cell = skin.cell_numbers[other.cell];
      if (other.behind >= 0) other.behind = skin.cell_numbers[other.behind];
    }
  }
  found = scatter(ranks, std::move(found), skin.own_cells.size());
  for (std::size_t k = 0; k < found.size(); ++k) {
    for (int face = 0; face < 6; ++face) {
      if (found[k][face].cell >= 0 || found[k][face].boundary >= 0)
        neighbours[skin.own_cells[k]][face] = found[k][face];
    }
  }
  std::vector<NodeChange> moved;
  for (std::size_t node = 0; node < unmoved.size(); ++node) {
    if (skin.mesh.nodes[node] != unmoved[node])
      moved.push_back({skin.node_numbers[node], {skin.node_numbers[node], skin.mesh.nodes[node]}});
  }
  change_nodes(mesh, std::move(moved), ranks);
  return neighbours;
}

}  // namespace yoke::mesh
