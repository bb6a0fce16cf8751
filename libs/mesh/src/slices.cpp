#include "slices.hpp"

#include <algorithm>
#include <yoke/mesh/validity.hpp>

#include "rendezvous.hpp"

namespace yoke::mesh {
namespace {

NumberedNode numbered(const Mesh& mesh, int node) { return {mesh.node_number(node), mesh.nodes[node]}; }

int adopt(Mesh& mesh, const NumberedNode& node) {
  mesh.node_numbers.push_back(node.number);
  mesh.nodes.push_back(node.position);
  return static_cast<int>(mesh.nodes.size()) - 1;
}

void gather_groups(Mesh& mesh, const Communicator& ranks) {
  struct Face {
    std::size_t group;  ///< Among the names of all ranks.
    int corners;
    std::array<NumberedNode, 4> nodes;
  };
  std::vector<FaceGroup> given_up;
  if (!ranks.is_root()) given_up.swap(mesh.groups);
  std::size_t group = ranks.place(static_cast<std::int64_t>(given_up.size())).first;
  std::vector<char> letters;
  std::vector<std::size_t> lengths;
  std::vector<Face> faces;
  for (const FaceGroup& own : given_up) {
    letters.insert(letters.end(), own.name.begin(), own.name.end());
    lengths.push_back(own.name.size());
    for (const FaceNodes& nodes : own.faces) {
      Face& face = faces.emplace_back(Face{group, corner_count(nodes), {}});
      for (int corner = 0; corner < face.corners; ++corner) face.nodes[corner] = numbered(mesh, nodes[corner]);
    }
    ++group;
  }

  letters = ranks.gather(std::move(letters));
  std::vector<std::ptrdiff_t> places;
  const char* next = letters.data();
  for (const std::size_t length : ranks.gather(std::move(lengths))) {
    const std::string name(std::exchange(next, next + length), length);
    const auto known =
        std::find_if(mesh.groups.begin(), mesh.groups.end(), [&](const FaceGroup& one) { return one.name == name; });
    places.push_back(known - mesh.groups.begin());
    if (known == mesh.groups.end()) mesh.groups.push_back({name, 0, {}});
  }
  for (const Face& face : ranks.gather(std::move(faces))) {
    FaceNodes& nodes = mesh.groups[places[face.group]].faces.emplace_back(FaceNodes{-1, -1, -1, -1});
    for (int corner = 0; corner < face.corners; ++corner) nodes[corner] = adopt(mesh, face.nodes[corner]);
  }
}

void gather_links(Mesh& mesh, const Communicator& ranks) {
  struct LinkedNode {
    std::size_t link;
    int side;
    NumberedNode node;
  };
  std::vector<PeriodicLink> given_up;
  if (!ranks.is_root()) given_up.swap(mesh.periodic);
  std::vector<LinkedNode> nodes;
  for (std::size_t link = 0; link < given_up.size(); ++link) {
    for (int side = 0; side < 2; ++side) {
      for (const int node : given_up[link].nodes[side]) nodes.push_back({link, side, numbered(mesh, node)});
    }
  }
  for (const auto& [link, side, node] : ranks.gather(std::move(nodes)))
    mesh.periodic[link].nodes[side].push_back(adopt(mesh, node));
}

/// Makes a slice of what were a whole mesh's nodes.
void drop_unused_nodes(Mesh& mesh) {
  const std::vector<Point> all = std::exchange(mesh.nodes, {});
  std::vector<int> kept(all.size(), -1);
  mesh.renumber_nodes([&](int node) {
    if (kept[node] < 0) kept[node] = adopt(mesh, {node, all[node]});
    return kept[node];
  });
  mesh.is_slice = true;
}

}  // namespace

void close_slices(Mesh& mesh, const Communicator& ranks) {
  mesh.first_cell = ranks.place(static_cast<std::int64_t>(mesh.cells.size())).first;
  gather_groups(mesh, ranks);
  gather_links(mesh, ranks);
}

void share_outline(Mesh& mesh, const Communicator& ranks) {
  std::vector<char> file(mesh.source.file.begin(), mesh.source.file.end());
  std::vector<int> numbers = {mesh.dim, mesh.geometric_order};
  ranks.broadcast(file);
  ranks.broadcast(numbers);
  mesh.source.file.assign(file.begin(), file.end());
  mesh.dim = numbers[0];
  mesh.geometric_order = numbers[1];
}

void cut_into_slices(Mesh& mesh, const Communicator& ranks) {
  share_outline(mesh, ranks);
  ranks.broadcast(mesh.nodes);
  ranks.broadcast(mesh.cells);
  ranks.broadcast(mesh.node_offsets);
  const Slice own = ranks.slice_of(static_cast<std::int64_t>(mesh.cells.size()));
  mesh.cells = std::vector(mesh.cells.begin() + own.first, mesh.cells.begin() + own.first + own.count);
  mesh.first_cell = own.first;
  drop_unused_nodes(mesh);
}

void orient_and_check_slices(Mesh& mesh, int order, const Communicator& ranks) {
  std::vector<std::array<std::int64_t, 2>> counts;
  for (const auto& [region, balance] : count_windings(mesh)) counts.push_back({region, balance});
  counts = ranks.gather(std::move(counts));
  ranks.broadcast(counts);
  Windings windings;
  for (const auto& [region, balance] : counts) windings[static_cast<int>(region)] += balance;
  ranks.together([&] { orient_and_check_cells(mesh, order, windings); });
}

}  // namespace yoke::mesh
