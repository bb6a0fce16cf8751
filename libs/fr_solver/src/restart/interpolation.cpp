#include "restart/interpolation.hpp"

#include <algorithm>
#include <yoke/mesh/search.hpp>

#include "restart/polynomials.hpp"

namespace yoke::fr {
namespace {

/// Finds a block's solution points in the earlier mesh, and adds to the count of those outside it.
std::vector<PlaceInMesh> find_places(const Partition& earlier_mesh, const ElementSearch& search, const Partition& part,
                                     const Block& block, double& outside) {
  const TabulatedPoints points(block.shape, part.geometric_order, block.reference.points);
  const auto flattened = [&](Point position) {
    if (earlier_mesh.dim == 2) position[2] = 0;
    return position;
  };
  std::vector<PlaceInMesh> places(block.point_count());
#pragma omp parallel for schedule(dynamic, 4) reduction(+ : outside)
  for (int element = 0; element < block.count; ++element) {
    const ElementMap map = part.map(block.first + element);
    // Trying this one first gives a point on a face the value from its own side, where the meshes share that face.
    const auto at_centre = search.find(flattened(map.centre()));
    const BoundingBox same_box =
        at_centre ? bounding_box(earlier_mesh, earlier_mesh.elements[at_centre->element]) : BoundingBox{};
    for (int point = 0; point < points.size(); ++point) {
      const Point position = flattened(map.position(points, point));
      const auto in_same =
          at_centre && same_box.holds(position) ? earlier_mesh.map(at_centre->element).locate(position) : std::nullopt;
      const auto found = in_same ? PlaceInMesh{at_centre->element, *in_same} : search.find(position);
      outside += found ? 0 : 1;
      places[std::size_t{1} * element * points.size() + point] = found ? *found : search.nearest(position);
    }
  }
  return places;
}

/// For each element that holds a place, its modes as [variable][mode]. The first is the mean.
struct EarlierElements {
  EarlierElements(const CheckpointReader& checkpoint, const std::string& group, const Partition& mesh, int variables,
                  const std::vector<PlaceInMesh>& places)
      : modes(mesh.elements.size()) {
    std::vector<bool> needed(mesh.elements.size());
    for (const PlaceInMesh& place : places) needed[place.element] = true;
    for (int index = 0; index < element_shapes; ++index) {
      const auto shape = static_cast<Shape>(index);
      std::vector<int> elements;
      std::vector<std::int64_t> keys;
      for (int element = 0; element < static_cast<int>(needed.size()); ++element) {
        if (!needed[element] || mesh.elements[element].shape != shape) continue;
        elements.push_back(element);
        keys.push_back(mesh.elements[element].cell);
      }
      if (!keys.empty()) add(shape, SavedPolynomials(checkpoint, group, shape, keys, variables), elements, variables);
    }
  }

  void add(Shape shape, const SavedPolynomials& saved, const std::vector<int>& elements, int variables) {
    order = saved.order;
    const Matrix to_modes = transposed(NodalBasis(shape, order, saved.points).to_modes());
#pragma omp parallel for
    for (std::size_t k = 0; k < elements.size(); ++k) {
      Matrix values(variables, to_modes.rows);
      std::copy_n(&saved.values[k * values.entries.size()], values.entries.size(), values.entries.begin());
      modes[elements[k]] = values * to_modes;
    }
  }

  int order = 0;
  std::vector<Matrix> modes;
};

}  // namespace

double interpolate_solution(const CheckpointReader& checkpoint, const Partition& earlier_mesh, int variables,
                            const Discretisation& scheme, const std::function<void(const InterpolatedPoint&)>& take) {
  const ElementSearch search(earlier_mesh);
  double outside = 0;
  for (std::size_t index = 0; index < scheme.blocks.size(); ++index) {
    const Block& block = scheme.blocks[index];
    const std::vector<PlaceInMesh> places = find_places(earlier_mesh, search, scheme.part, block, outside);
    const EarlierElements earlier(checkpoint, scheme.settings.name + "/solution", earlier_mesh, variables, places);
    const TabulatedPoints points(block.shape, scheme.part.geometric_order, block.reference.points);
#pragma omp parallel for schedule(dynamic, 4)
    for (int element = 0; element < block.count; ++element) {
      const ElementMap map = scheme.part.map(block.first + element);
      for (int point = 0; point < points.size(); ++point) {
        const PlaceInMesh& place = places[std::size_t{1} * element * points.size() + point];
        const Matrix& modes = earlier.modes[place.element];
        const Matrix basis = modes_at(earlier_mesh.elements[place.element].shape, earlier.order, {place.reference});
        std::array<double, max_variables> values{};
        std::array<double, max_variables> means{};
        for (int v = 0; v < variables; ++v) {
          for (int mode = 0; mode < modes.columns; ++mode) values[v] += modes(v, mode) * basis(0, mode);
          means[v] = modes(v, 0);
        }
        take({index, element, point, map.position(points, point), values.data(), means.data()});
      }
    }
  }
  return outside;
}

}  // namespace yoke::fr
