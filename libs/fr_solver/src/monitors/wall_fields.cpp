#include "monitors/wall_fields.hpp"

#include <algorithm>

namespace yoke::fr {
namespace {

constexpr std::array<const char*, WallFields::width> wall_columns = {"shear_x", "shear_y", "shear_z", "heat_flux",
                                                                     "y_plus"};
constexpr int y_plus_value = 4;

Matrix basis_of(const SamplePoints::InBlock& block, const Visit& visit, int points) {
  Matrix basis(visit.count, points);
  std::copy_n(&block.basis[std::size_t{1} * visit.first_row * points], basis.entries.size(), basis.entries.begin());
  return basis;
}

/// Finds the element's smallest polynomial that has given values at a face's flux points, and evaluates it at other
/// points of that face. An over-integrated face has more points than functions, so the fit is slightly regularised.
Matrix along_face(const Matrix& at_flux_points, const Matrix& at_nodes) {
  Matrix gram = at_flux_points * transposed(at_flux_points);
  for (int k = 0; k < gram.rows; ++k) gram(k, k) *= 1 + 1e-9;
  return at_nodes * transposed(at_flux_points) * inverse(gram);
}

}  // namespace

bool WallFields::exist(const SchemeSettings& settings, int boundary) {
  const Boundary& one = settings.boundaries[boundary];
  return settings.system.has_loads && settings.system.diffuses &&
         (one.wall_velocity >= 0 || one.role == Role::BoundaryDiffusion || one.role == Role::BoundaryPartialDiffusion);
}

WallFields::WallFields(const MonitorInput& input, int boundary, const SamplePoints& nodes,
                       const std::vector<PointArray>& taken)
    : values_(input, boundary), nodes_(nodes.size()) {
  const auto offer = [&](const PointArray& array, int first) {
    const auto has_its_name = [&](const PointArray& other) { return other.name == array.name; };
    if (values_.column_of(wall_columns[first]) < 0 || std::any_of(taken.begin(), taken.end(), has_its_name)) return;
    arrays_.push_back(array);
    first_values_.push_back(first);
  };
  offer({"shear", 3}, 0);
  offer({"heat_flux"}, 3);
  offer({"y_plus"}, y_plus_value);
  for (std::size_t block = 0; block < nodes.blocks.size(); ++block) {
    const int points = input.scheme.blocks[block].reference.point_count();
    const SamplePoints::InBlock &from = samples().points.blocks[block], &to = nodes.blocks[block];
    // Both list the faces in the order of the scheme's `boundary_faces`.
    for (std::size_t face = 0; face < to.visits.size(); ++face) {
      const auto [matrix, is_new] = to_nodes_.try_emplace({block, to.visits[face].first_row});
      if (is_new)
        matrix->second = along_face(basis_of(from, from.visits[face], points), basis_of(to, to.visits[face], points));
      faces_.push_back({from.visits[face].first_sample, to.visits[face].first_sample, &matrix->second});
    }
  }
}

std::vector<double> WallFields::measure(double time) const {
  const std::vector<std::vector<double>> rows = values_.measure(time);
  std::vector<double> values(width * rows.size());
  for (int k = 0; k < width; ++k) {
    const int column = values_.column_of(wall_columns[k]);
    for (std::size_t sample = 0; sample < rows.size() && column >= 0; ++sample)
      values[width * sample + k] = rows[sample][column];
  }
  return values;
}

std::vector<double> WallFields::at_nodes(const std::vector<double>& at_samples) const {
  std::vector<double> all;
  for (std::size_t array = 0; array < arrays_.size(); ++array) {
    const int components = arrays_[array].components, first = first_values_[array];
    std::vector<double> values(nodes_ * components);
    for (const auto& [first_sample, first_node, to_nodes] : faces_) {
      for (int entry = 0; entry < to_nodes->rows * components; ++entry) {
        double& value = values[first_node * components + entry];
        for (int k = 0; k < to_nodes->columns; ++k)
          value +=
              (*to_nodes)(entry / components, k) * at_samples[width * (first_sample + k) + first + entry % components];
        if (first == y_plus_value) value = std::max(value, 0.0);
      }
    }
    all = joined(std::move(all), values);
  }
  return all;
}

}  // namespace yoke::fr
