#include "deck/fixed_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <yoke/element/quadrature.hpp>

#include "deck/field_source.hpp"

namespace yoke::fr {
namespace {

/// A grid is read once for each batch of points, whose size bounds the memory that sampling takes.
constexpr int points_in_batch = 1 << 21;

std::vector<FieldSource> read_sources(const SystemDescription& system, const Value& options,
                                      const WallDistances& distances, const Partition& part) {
  Scope scope = make_scope(system, options, part.dim);
  std::vector<FieldSource> sources;
  for (const Variable& variable : system.fixed) {
    if (const auto distance = distances.find(variable.keys[0]); distance != distances.end()) {
      sources.emplace_back(options, distance->second, part.dim);
      continue;
    }
    for (int k = 0; k < variable.components(part.dim) && !variable.formulas.empty(); ++k)
      sources.emplace_back(options.with_entry(variable.keys[k], variable.formulas[k]), false, scope, part);
    if (!variable.formulas.empty()) continue;
    for (const Value& entry : entries_for({variable}, options["fixed"], part.dim))
      sources.emplace_back(entry, variable.is_positive, scope, part);
  }
  return sources;
}

/// A positive field is not resolved in an element if its `product_error` is gross, or if that is more than slight and
/// its polynomial also misses the samples on the faces by more than `max_miss` of their value.
constexpr double gross_product_error = 0.1;
constexpr double slight_product_error = 0.01;
constexpr double max_miss = 0.01;

/// A point this far towards the centre is inside its element whatever the mesh's round-off. A formula that changes
/// by more than `least_jump` of its value on the way there jumps on the face.
constexpr double inward_share = 1e-7;
constexpr double least_jump = 1e-5;

double row_times(const Matrix& matrix, int row, const double* values) {
  return std::inner_product(values, values + matrix.columns, &matrix.entries[std::size_t{1} * row * matrix.columns],
                            0.0);
}

/// How far the polynomial of a positive field, times that of its reciprocal, is from 1 at some points. A flux is a
/// product of the state and the material, and gains energy on a face where the product of their polynomials is not the
/// polynomial of their product. This is 0 for a constant, and O(h^(order + 1)) for a smooth field.
double product_error(const Matrix& to_points, const double* values) {
  std::vector<double> reciprocals(values, values + to_points.columns);
  for (double& value : reciprocals) value = 1 / value;
  double error = 0;
  for (int row = 0; row < to_points.rows; ++row) {
    const double value = row_times(to_points, row, values);
    error = std::max(error, value > 0 ? std::abs(value * row_times(to_points, row, reciprocals.data()) - 1) : 1);
  }
  return error;
}

/// Sets a block's fixed values. It samples the faces too, so that a grid must cover the whole mesh, and to judge
/// whether a field is resolved.
class BlockSampler {
 public:
  BlockSampler(const std::vector<FieldSource>& sources, const Partition& part, Block& block)
      : sources_(sources),
        part_(part),
        block_(block),
        reference_(block.reference),
        samples_(block.shape, part.geometric_order, block.sample_points()),
        inner_samples_(block.shape, part.geometric_order, moved_inwards(block.sample_points(), block.shape)),
        to_checks_(reference_.basis.at(points_to_check(reference_))) {}

  /// Marks each element in which the values are not simply the deck's. Gives how many it has flattened.
  int sample(std::vector<bool>& is_altered) {
    int flattened = 0;
    const int batch = points_in_batch / samples_.size();
    for (int first = 0; first < block_.count; first += batch)
      flattened += sample_run(first, std::min(first + batch, block_.count), is_altered);
    return flattened;
  }

 private:
  static std::vector<Point> moved_inwards(std::vector<Point> points, Shape shape) {
    const Point centre = info(shape).centre();
    for (Point& point : points) point = point + inward_share * (centre - point);
    return points;
  }

  /// Where the scheme interpolates. On Lobatto points it never does, but a split form pairs their materials.
  static std::vector<Point> points_to_check(const ReferenceElement& reference) {
    if (reference.point_set == PointSet::Lobatto) return solution_points(reference.shape, reference.order);
    return reference.over_integrates ? joined(reference.flux_points, reference.quadrature_points)
                                     : reference.flux_points;
  }

  std::vector<Point> positions_of(const TabulatedPoints& samples, int first, int end) const {
    std::vector<Point> positions(std::size_t{1} * (end - first) * samples.size());
#pragma omp parallel for
    for (int element = first; element < end; ++element) {
      const ElementMap map = part_.map(block_.first + element);
      for (int sample = 0; sample < samples.size(); ++sample)
        positions[std::size_t{1} * (element - first) * samples.size() + sample] = map.position(samples, sample);
    }
    return positions;
  }

  double* values_of(int element, std::size_t field) {
    return &block_.fixed[(element * sources_.size() + field) * reference_.points.size()];
  }

  /// They are costly, and need no checks on the faces.
  void find_distances(int first, int end, std::size_t field) {
    const TabulatedPoints points(block_.shape, part_.geometric_order, reference_.points);
    const std::vector<double> values = sources_[field].at({}, positions_of(points, first, end));
    for (int element = first; element < end; ++element)
      std::copy_n(&values[std::size_t{1} * (element - first) * points.size()], points.size(),
                  values_of(element, field));
  }

  int sample_run(int first, int end, std::vector<bool>& is_altered) {
    for (std::size_t v = 0; v < sources_.size(); ++v) {
      if (sources_[v].is_distance()) find_distances(first, end, v);
    }
    if (std::all_of(sources_.begin(), sources_.end(), [](const FieldSource& one) { return one.is_distance(); }))
      return 0;
    std::vector<const Element*> elements;
    for (int element = first; element < end; ++element)
      elements.insert(elements.end(), samples_.size(), &part_.elements[block_.first + element]);
    const std::vector<Point> positions = positions_of(samples_, first, end);
    const std::size_t points = reference_.points.size();
    std::vector<char> is_unresolved(end - first);
    for (std::size_t v = 0; v < sources_.size(); ++v) {
      const FieldSource& source = sources_[v];
      if (source.is_distance()) continue;
      std::vector<double> values = source.at(elements, positions);
      // A formula may be 0 or singular on a face, as the radius is on an axis.
      for (std::size_t k = 0; k < values.size(); ++k) {
        if (k % samples_.size() < points) source.check(values[k], *elements[k], positions[k]);
      }
      if (source.is_positive() && source.is_formula()) {
        const std::vector<double> inner = source.at(elements, positions_of(inner_samples_, first, end));
        for (std::size_t k = 0; k < values.size(); ++k) {
          if (!jumps(values[k], inner[k])) continue;
          values[k] = inner[k];
          if (k % samples_.size() < points) is_altered[block_.first + first + k / samples_.size()] = true;
        }
      }
#pragma omp parallel for
      for (int element = first; element < end; ++element) {
        const double* own = &values[std::size_t{1} * (element - first) * samples_.size()];
        std::copy_n(own, points, values_of(element, v));
        if (source.is_positive() && !is_resolved(own)) is_unresolved[element - first] = 1;
      }
    }
    for (int element = first; element < end; ++element) {
      if (is_unresolved[element - first] == 0) continue;
      flatten(element);
      is_altered[block_.first + element] = true;
    }
    return static_cast<int>(std::count(is_unresolved.begin(), is_unresolved.end(), 1));
  }

  static bool jumps(double value, double inner) {
    return value > 0 && inner > 0 && std::abs(value - inner) > least_jump * inner;
  }

  /// `values` are those of a positive field at all the samples.
  bool is_resolved(const double* values) const {
    const double* on_faces = values + reference_.point_count();
    const auto [lowest, highest] = std::minmax_element(values, on_faces);
    if (*lowest == *highest) return true;
    const double error = product_error(to_checks_, values);
    if (error <= slight_product_error) return true;
    bool vanishes = false;
    for (int row = 0; row < reference_.flux_point_count(); ++row) {
      const double miss = std::abs(row_times(reference_.to_faces, row, values) - on_faces[row]);
      if (miss > max_miss * std::max(*lowest, on_faces[row])) return false;
      vanishes = vanishes || std::abs(on_faces[row]) < least_jump * *lowest;
    }
    // No mesh resolves the reciprocal of a radius next to its axis.
    return vanishes || error <= gross_product_error;
  }

  /// Makes all the positive fields constant, since a flux may have the product of several. Each keeps its integral.
  void flatten(int element) {
    const ElementMap map = part_.map(block_.first + element);
    std::vector<double> volumes = reference_.weights;
    for (int point = 0; point < reference_.point_count(); ++point)
      volumes[point] *= map.jacobian(samples_, point).determinant;
    const double volume = std::accumulate(volumes.begin(), volumes.end(), 0.0);
    for (std::size_t v = 0; v < sources_.size(); ++v) {
      if (!sources_[v].is_positive()) continue;
      double* values = values_of(element, v);
      const auto [lowest, highest] = std::minmax_element(values, values + volumes.size());
      const double mean = std::inner_product(volumes.begin(), volumes.end(), values, 0.0) / volume;
      const double bounded = std::clamp(mean, *lowest, *highest);  // A weight may be negative.
      std::fill_n(values, volumes.size(), bounded);
    }
  }

  const std::vector<FieldSource>& sources_;
  const Partition& part_;
  Block& block_;
  const ReferenceElement& reference_;
  TabulatedPoints samples_;
  TabulatedPoints inner_samples_;
  Matrix to_checks_;
};

/// Between the solution points, a distance or a field from a grid is its element's polynomial, and so is found only
/// once. So is a positive field in an element that `is_altered`.
void fixed_values_at(const std::vector<FieldSource>& sources, const std::vector<bool>& is_altered,
                     const Discretisation& scheme, const Element& element, const Point& position, double* values) {
  const auto index = static_cast<int>(&element - scheme.part.elements.data());
  const Block& block = scheme.blocks[scheme.block_of(index)];
  std::vector<double> basis;
  for (std::size_t v = 0; v < sources.size(); ++v) {
    if (sources[v].is_formula() && !(sources[v].is_positive() && is_altered[index])) {
      values[v] = sources[v].formula_at(element, position);
      continue;
    }
    if (basis.empty()) basis = block.reference.basis.at({scheme.part.map(index).approach(position).reference}).entries;
    const double* own = &block.fixed[((index - block.first) * sources.size() + v) * basis.size()];
    values[v] = std::inner_product(basis.begin(), basis.end(), own, 0.0);
  }
}

}  // namespace

std::vector<Option> fixed_options(const SystemDescription& system) {
  Variables given;
  std::copy_if(system.fixed.begin(), system.fixed.end(), std::back_inserter(given),
               [](const Variable& variable) { return !variable.is_wall_distance && variable.formulas.empty(); });
  if (given.empty()) return {};
  std::vector<Option> keys = keys_for(given);
  std::transform(keys.begin(), keys.end(), keys.begin(), FieldSource::option);
  return {
      Option::group("fixed", "Fields that do not change: expressions of x, y and z, by region, or from a file.", keys)};
}

int read_fixed_fields(const SystemDescription& system, const Value& options, const WallDistances& distances,
                      Discretisation& scheme) {
  std::vector<FieldSource> sources = read_sources(system, options, distances, scheme.part);
  std::vector<bool> is_altered(scheme.part.elements.size());
  int flattened = 0;
  for (Block& block : scheme.blocks) flattened += BlockSampler(sources, scheme.part, block).sample(is_altered);
  for (FieldSource& source : sources) source.close_file();
  scheme.settings.fixed = [sources, is_altered, &scheme](const Element& element, const Point& position,
                                                         double* values) {
    fixed_values_at(sources, is_altered, scheme, element, position, values);
  };
  return flattened;
}

std::vector<std::string> flattening_warnings(int flattened, const SystemDescription& system, const Partition& part,
                                             const Communicator& ranks) {
  const double count = ranks.sum(flattened);
  if (count == 0) return {};
  Variables positive;
  std::copy_if(system.fixed.begin(), system.fixed.end(), std::back_inserter(positive),
               [](const Variable& variable) { return variable.is_positive; });
  return {fmt::format(
      "{}.fixed changes too sharply inside {:.0f} of the {:.0f} elements, so each of those takes its mean of {}. That "
      "is stable, but less accurate. Refine the mesh there, or put a jump on the faces of the mesh.",
      system.name, count, std::accumulate(part.shape_counts.begin(), part.shape_counts.end(), 0.0),
      listed(keys_of(positive, part.dim)))};
}

}  // namespace yoke::fr
