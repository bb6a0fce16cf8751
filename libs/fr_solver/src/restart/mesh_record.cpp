#include "restart/mesh_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <yoke/checksum.hpp>

#include "restart/polynomials.hpp"

namespace yoke::fr {
namespace {

std::string corner_table(const std::string& solver, Shape shape) { return solver + "/corners/" + info(shape).plural; }
std::string offset_table(const std::string& solver, Shape shape) {
  return solver + "/node-offsets/" + info(shape).plural;
}

std::vector<std::int64_t> all_keys(const Partition& part) {
  return element_keys(part, {Shape::Line, 0, static_cast<int>(part.elements.size()), 0});
}

/// For each element, where a point goes that lies on no line of symmetry, so that every node moves it.
std::vector<double> landmarks(const Partition& part) {
  std::vector<double> coordinates;
  for (const ElementBlock& block : part.blocks) {
    const TabulatedPoints sample(block.shape, part.geometric_order, {{{-0.41, -0.29, part.dim == 3 ? -0.61 : 0}}});
    for (int element = block.first; element < block.first + block.count; ++element) {
      const Point position = part.map(element).position(sample, 0);
      coordinates.insert(coordinates.end(), position.begin(), position.end());
    }
  }
  return coordinates;
}

/// A table with a row of points for each element of a shape that `points_of` gives any.
template <class PointsOf>
void put_points(CheckpointWriter& checkpoint, const std::string& table, const Partition& part, Shape shape,
                std::size_t count, const PointsOf& points_of) {
  std::vector<std::int64_t> keys;
  std::vector<double> coordinates;
  for (const Element& element : part.elements) {
    const Point* points = element.shape == shape ? points_of(element) : nullptr;
    if (points == nullptr) continue;
    keys.push_back(element.cell);
    for (std::size_t k = 0; k < count; ++k) std::copy_n(points[k].begin(), part.dim, std::back_inserter(coordinates));
  }
  checkpoint.put_rows(table, std::move(keys), static_cast<std::int64_t>(count) * part.dim, std::move(coordinates));
}

std::vector<Point> read_points(const CheckpointReader& checkpoint, const std::string& table,
                               const std::vector<std::int64_t>& keys, std::size_t count, int dim) {
  const std::vector<double> coordinates = checkpoint.rows(table, keys, static_cast<std::int64_t>(count) * dim);
  std::vector<Point> points(keys.size() * count);
  for (std::size_t k = 0; k < points.size(); ++k) std::copy_n(&coordinates[k * dim], dim, points[k].begin());
  return points;
}

void add_saved_elements(const CheckpointReader& checkpoint, const std::string& solver, Shape shape, Partition& part) {
  const std::size_t corner_count = info(shape).corners.size();
  const std::size_t node_count = lattice(shape, part.geometric_order).size();
  const std::vector<std::int64_t> cells = checkpoint.keys(corner_table(solver, shape));
  const std::vector<Point> corners =
      read_points(checkpoint, corner_table(solver, shape), cells, corner_count, part.dim);
  const std::vector<std::int64_t> curved = checkpoint.keys(offset_table(solver, shape));
  const std::vector<Point> offsets = read_points(checkpoint, offset_table(solver, shape), curved, node_count, part.dim);
  for (std::size_t k = 0, next_curved = 0; k < cells.size(); ++k) {
    Element& element = part.elements.emplace_back();
    element.shape = shape;
    element.cell = cells[k];
    std::copy_n(&corners[k * corner_count], corner_count, element.corners.begin());
    const bool is_curved = next_curved < curved.size() && curved[next_curved] == cells[k];
    element.first_offset =
        is_curved ? static_cast<std::int64_t>(part.node_offsets.size() + node_count * next_curved++) : -1;
  }
  part.node_offsets.insert(part.node_offsets.end(), offsets.begin(), offsets.end());
}

std::string periodic_table(const std::string& solver) { return solver + "/periodic-faces"; }
constexpr int periodic_row_width = 3;

/// A face's key is 8 times its cell plus its number. Its row has the cell and the face across it, and its rotation.
void save_periodic_faces(CheckpointWriter& checkpoint, const std::string& solver, const Partition& part) {
  std::vector<std::int64_t> keys;
  std::vector<double> rows;
  for (const Element& element : part.elements) {
    for (int face = 0; face < static_cast<int>(info(element.shape).faces.size()); ++face) {
      const Neighbour& other = element.neighbours[face];
      if (!other.is_periodic || other.cell < 0) continue;
      keys.push_back(8 * element.cell + face);
      rows.insert(rows.end(), {static_cast<double>(other.cell), 1.0 * other.face, 1.0 * other.rotation});
    }
  }
  checkpoint.put_rows(periodic_table(solver), std::move(keys), periodic_row_width, std::move(rows));
  std::vector<double> rotations;
  for (const Rotation& rotation : part.rotations) {
    for (const Point& row : rotation.rows) rotations.insert(rotations.end(), row.begin(), row.end());
  }
  checkpoint.put(solver + "/rotations", rotations);
}

void add_periodic_faces(const CheckpointReader& checkpoint, const std::string& solver, Partition& part) {
  const std::vector<std::int64_t> keys = checkpoint.keys(periodic_table(solver));
  const std::vector<double> rows = checkpoint.rows(periodic_table(solver), keys, periodic_row_width);
  for (Element& element : part.elements) {
    auto key = std::lower_bound(keys.begin(), keys.end(), 8 * element.cell);
    for (; key != keys.end() && *key / 8 == element.cell; ++key) {
      const double* row = &rows[periodic_row_width * (key - keys.begin())];
      Neighbour& other = element.neighbours.at(*key % 8);
      other.is_periodic = true;
      other.cell = static_cast<std::int64_t>(row[0]);
      other.face = static_cast<std::uint8_t>(row[1]);
      other.rotation = static_cast<std::uint8_t>(row[2]);
    }
  }
  const std::vector<double> entries = checkpoint.numbers(solver + "/rotations");
  part.rotations.resize(entries.size() / 9);
  for (std::size_t k = 0; k < entries.size(); ++k) part.rotations.at(k / 9).rows[k / 3 % 3][k % 3] = entries[k];
}

}  // namespace

std::string mesh_fingerprint(const Discretisation& scheme, const Communicator& ranks) {
  Checksum checksum;
  for (const Element& element : scheme.part.elements) {
    for (std::size_t face = 0; face < info(element.shape).faces.size(); ++face) {
      const Neighbour& other = element.neighbours[face];
      // A boundary inside the domain is a part of the deck, and not of the mesh.
      const std::int64_t cell = std::max(other.cell, other.behind);
      const std::int64_t across = cell < 0 ? -1 : cell * 8 + other.face;
      checksum.add(std::uint64_t{8} * element.cell + face, across * 8 + static_cast<int>(element.shape));
    }
  }
  return fmt::format("a mesh of {:.0f} elements, joined as {}",
                     std::accumulate(scheme.part.shape_counts.begin(), scheme.part.shape_counts.end(), 0.0),
                     checksum.total(ranks));
}

void save_geometry(CheckpointWriter& checkpoint, const Discretisation& scheme) {
  const std::string& solver = scheme.settings.name;
  const Partition& part = scheme.part;
  checkpoint.put_rows(solver + "/landmarks", all_keys(part), 3, landmarks(part));
  checkpoint.put(solver + "/geometric-order", {static_cast<double>(part.geometric_order)});
  save_periodic_faces(checkpoint, solver, part);
  for (int index = 0; index < element_shapes; ++index) {
    if (part.shape_counts[index] == 0) continue;
    const auto shape = static_cast<Shape>(index);
    put_points(checkpoint, corner_table(solver, shape), part, shape, info(shape).corners.size(),
               [](const Element& element) { return element.corners.data(); });
    put_points(checkpoint, offset_table(solver, shape), part, shape, lattice(shape, part.geometric_order).size(),
               [&](const Element& element) {
                 return element.first_offset < 0 ? nullptr : &part.node_offsets[element.first_offset];
               });
  }
}

std::optional<int> first_moved_element(const CheckpointReader& checkpoint, const std::string& solver,
                                       const Partition& part) {
  const std::vector<double> saved = checkpoint.rows(solver + "/landmarks", all_keys(part), 3);
  const std::vector<double> own = landmarks(part);
  for (std::size_t k = 0; k < own.size(); ++k) {
    const Element& element = part.elements[k / 3];
    const double tolerance =
        1e-8 * length(element.corners[1] - element.corners[0]) + 1e-13 * length(element.corners[0]);
    if (std::abs(saved[k] - own[k]) > tolerance) return static_cast<int>(k / 3);
  }
  return std::nullopt;
}

void check_same_geometry(const CheckpointReader& checkpoint, const Discretisation& scheme) {
  const auto moved = first_moved_element(checkpoint, scheme.settings.name, scheme.part);
  if (!moved) return;
  checkpoint.refuse("this checkpoint is of another mesh, which differs at " + scheme.part.describe(*moved),
                    "Restart on the mesh that wrote it. To carry its solution to this one, give " +
                        scheme.settings.name + ".initial.from and another --output.");
}

std::optional<Partition> saved_mesh(const CheckpointReader& checkpoint, const std::string& solver) {
  if (!checkpoint.has(solver + "/geometric-order")) return std::nullopt;
  Partition part;
  part.geometric_order = static_cast<int>(checkpoint.numbers(solver + "/geometric-order").at(0));
  for (int index = 0; index < element_shapes; ++index) {
    const auto shape = static_cast<Shape>(index);
    if (!checkpoint.has(corner_table(solver, shape))) continue;
    part.dim = info(shape).dim;
    add_saved_elements(checkpoint, solver, shape, part);
  }
  if (holds_periodic_faces(checkpoint, solver)) add_periodic_faces(checkpoint, solver, part);
  return part;
}

bool holds_periodic_faces(const CheckpointReader& checkpoint, const std::string& solver) {
  return checkpoint.has(periodic_table(solver));
}

}  // namespace yoke::fr
