#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/mesh.hpp>

namespace yoke::mesh {

/// What each square or cube is cut into. A mixed box has every shape of its dimension.
enum class Filling { Plain, Simplices, Prisms, Pyramids, Mixed };

struct Box {
  int dim = 0;
  std::array<int, 3> cells = {1, 1, 1};
  Point lower{};
  Point upper{};
  std::array<bool, 3> periodic{};
  Filling filling = Filling::Plain;
};

/// A box as an unstructured mesh. Sides that are not periodic are named x-lower, x-upper, y-lower and so on.
/// Each of several ranks makes a slice. Collective.
Mesh make_box(const Box& box, const Communicator& ranks = {});

}  // namespace yoke::mesh
