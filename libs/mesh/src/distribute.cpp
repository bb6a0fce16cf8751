#include <algorithm>
#include <yoke/mesh/connect.hpp>
#include <yoke/mesh/distribute.hpp>
#include <yoke/mesh/partitioner.hpp>

#include "join_slices.hpp"
#include "rendezvous.hpp"
#include "slices.hpp"

namespace yoke::mesh {
namespace {

/// The elements leave for a few ranks at a time, since they are larger than cells.
constexpr int element_rounds = 8;

/// The rank that is to have each cell of a slice, and each of their neighbours.
class Owners {
 public:
  Owners(const Mesh& mesh, const std::vector<Neighbours>& neighbours, std::vector<int> own, const Communicator& ranks)
      : first_(mesh.first_cell), own_(std::move(own)) {
    for (const Neighbours& faces : neighbours) {
      for (const Neighbour& other : faces) {
        if (other.cell >= 0 && !holds(other.cell)) others_.push_back(other.cell);
      }
    }
    std::sort(others_.begin(), others_.end());
    others_.erase(std::unique(others_.begin(), others_.end()), others_.end());
    const std::vector<std::int64_t> firsts = gather_on_all(ranks, std::vector{first_});
    const auto holder_of = [&](std::int64_t cell) {
      return static_cast<int>(std::upper_bound(firsts.begin(), firsts.end(), cell) - firsts.begin()) - 1;
    };
    of_others_ = ask(ranks, others_, holder_of, [&](const std::vector<std::int64_t>& cells) {
      std::vector<int> owners(cells.size());
      std::transform(cells.begin(), cells.end(), owners.begin(),
                     [&](std::int64_t cell) { return own_[cell - first_]; });
      return owners;
    });
  }

  int of(std::int64_t cell) const {
    return holds(cell) ? own_[cell - first_]
                       : of_others_[std::lower_bound(others_.begin(), others_.end(), cell) - others_.begin()];
  }

 private:
  bool holds(std::int64_t cell) const {
    return cell >= first_ && cell - first_ < static_cast<std::int64_t>(own_.size());
  }

  std::int64_t first_;
  std::vector<int> own_;
  std::vector<std::int64_t> others_;
  std::vector<int> of_others_;
};

Element make_element(const Mesh& mesh, int cell, const Neighbours& neighbours, const Owners& owners,
                     bool periodic_through_mpi) {
  const Cell& own = mesh.cells[cell];
  Element element{mesh.corners(cell), neighbours,      {}, own.tag, mesh.first_cell + cell, own.shape,
                  own.region_set,     own.first_offset};
  for (int face = 0; face < 6; ++face) {
    const Neighbour& other = neighbours[face];
    const int owner = other.cell < 0 ? -1 : owners.of(other.cell);
    const bool is_remote =
        owner != owners.of(element.cell) || other.rotation > 0 || (periodic_through_mpi && other.is_periodic);
    element.neighbour_rank[face] = is_remote ? owner : -1;
  }
  return element;
}

Partition send_out(const Mesh& mesh, const std::vector<Neighbours>& neighbours, const Owners& owners,
                   const Communicator& ranks, bool periodic_through_mpi) {
  std::array<std::ptrdiff_t, element_shapes> offset_counts{};
  for (int shape = 0; shape < element_shapes; ++shape)
    offset_counts[shape] = static_cast<std::ptrdiff_t>(lattice(static_cast<Shape>(shape), mesh.geometric_order).size());
  std::vector<std::vector<int>> cells_for(ranks.size());
  for (int cell = 0; cell < static_cast<int>(mesh.cells.size()); ++cell)
    cells_for[owners.of(mesh.first_cell + cell)].push_back(cell);

  Partition part{mesh.dim, mesh.geometric_order, {}, {}, {}};
  for (int round = 0; round < std::min(element_rounds, ranks.size()); ++round) {
    std::vector<std::vector<Element>> elements(ranks.size());
    std::vector<std::vector<Point>> offsets(ranks.size());
    for (int rank = round; rank < ranks.size(); rank += element_rounds) {
      elements[rank].reserve(cells_for[rank].size());
      for (const int cell : cells_for[rank]) {
        const Element& element =
            elements[rank].emplace_back(make_element(mesh, cell, neighbours[cell], owners, periodic_through_mpi));
        if (element.first_offset < 0) continue;
        const auto first = mesh.node_offsets.begin() + element.first_offset;
        offsets[rank].insert(offsets[rank].end(), first, first + offset_counts[static_cast<int>(element.shape)]);
      }
    }
    elements = ranks.all_to_all(std::move(elements));
    offsets = ranks.all_to_all(std::move(offsets));
    if (ranks.rank() % element_rounds != round) continue;
    part.elements = concatenated(std::move(elements));
    part.node_offsets = concatenated(std::move(offsets));
  }
  std::int64_t next = 0;
  for (Element& element : part.elements) {
    if (element.first_offset >= 0)
      element.first_offset = std::exchange(next, next + offset_counts[static_cast<int>(element.shape)]);
  }
  return part;
}

/// It takes the mesh, which is gone before the elements are arranged.
Partition divide(Mesh mesh, const std::vector<std::string>& boundaries, const Communicator& ranks,
                 const DistributionSettings& settings) {
  if (!mesh.is_slice) share_outline(mesh, ranks);
  orient_and_check_slices(mesh, settings.order, ranks);
  std::vector<Neighbours> neighbours;
  if (mesh.is_slice) {
    neighbours = connect_slices(mesh, boundaries, ranks);
  } else {
    ranks.on_root([&] { neighbours = connect(mesh, boundaries); });
  }
  const Owners owners(mesh, neighbours, partition_slices(mesh, neighbours, ranks, settings.max_gathered, settings.cuts),
                      ranks);
  Partition part = send_out(mesh, neighbours, owners, ranks, settings.periodic_through_mpi);
  part.regions = mesh.regions;
  part.warnings = mesh.warnings;
  part.rotations = mesh.rotations;
  ranks.broadcast(part.rotations);
  return part;
}

}  // namespace

Partition distribute(Mesh mesh, const std::vector<std::string>& boundaries, const Communicator& ranks,
                     const DistributionSettings& settings) {
  Partition part = divide(std::move(mesh), boundaries, ranks, settings);
  arrange(part);
  part.shape_counts.resize(element_shapes);
  for (const ElementBlock& block : part.blocks) part.shape_counts[static_cast<int>(block.shape)] = block.count;
  ranks.sum(part.shape_counts);
  return part;
}

}  // namespace yoke::mesh
