#include "restart/mesh_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <yoke/checksum.hpp>

#include "restart/polynomials.hpp"

namespace yoke::fr {
namespace {

std::string landmark_table(const Discretisation& scheme) { return scheme.settings.name + "/landmarks"; }

std::vector<std::int64_t> all_keys(const Partition& part) {
  return element_keys(part, {Shape::Line, 0, static_cast<int>(part.elements.size()), 0});
}

/// For each element, where a point goes that lies on no line of symmetry, so that every node moves it.
std::vector<double> landmarks(const Discretisation& scheme) {
  std::vector<double> coordinates;
  for (const Block& block : scheme.blocks) {
    const TabulatedPoints sample(block.shape, scheme.part.geometric_order,
                                 {{{-0.41, -0.29, scheme.settings.dim == 3 ? -0.61 : 0}}});
    for (int element = block.first; element < block.first + block.count; ++element) {
      const Point position = scheme.part.map(element).position(sample, 0);
      coordinates.insert(coordinates.end(), position.begin(), position.end());
    }
  }
  return coordinates;
}

}  // namespace

std::string mesh_fingerprint(const Discretisation& scheme, const Communicator& ranks) {
  Checksum checksum;
  for (const Element& element : scheme.part.elements) {
    for (std::size_t face = 0; face < info(element.shape).faces.size(); ++face) {
      const Neighbour& other = element.neighbours[face];
      // A boundary inside the domain is a part of the deck, and not of the mesh.
      const int cell = std::max(other.cell, other.behind);
      const std::int64_t across = cell < 0 ? -1 : std::int64_t{cell} * 8 + other.face;
      checksum.add(std::uint64_t{8} * element.cell + face, across * 8 + static_cast<int>(element.shape));
    }
  }
  return fmt::format("a mesh of {:.0f} elements, joined as {}",
                     std::accumulate(scheme.part.shape_counts.begin(), scheme.part.shape_counts.end(), 0.0),
                     checksum.total(ranks));
}

void save_geometry(CheckpointWriter& checkpoint, const Discretisation& scheme) {
  checkpoint.put_rows(landmark_table(scheme), all_keys(scheme.part), 3, landmarks(scheme));
}

void check_same_geometry(const CheckpointReader& checkpoint, const Discretisation& scheme) {
  const std::vector<double> saved = checkpoint.rows(landmark_table(scheme), all_keys(scheme.part), 3);
  const std::vector<double> own = landmarks(scheme);
  for (std::size_t k = 0; k < own.size(); ++k) {
    const Element& element = scheme.part.elements[k / 3];
    const double tolerance =
        1e-8 * length(element.corners[1] - element.corners[0]) + 1e-13 * length(element.corners[0]);
    if (std::abs(saved[k] - own[k]) <= tolerance) continue;
    checkpoint.refuse("this checkpoint is of another mesh, which differs at " +
                          describe_element(element.tag, scheme.part.map(static_cast<int>(k / 3)), scheme.settings.dim),
                      "Restart on the mesh that wrote it, or use another --output.");
  }
}

}  // namespace yoke::fr
