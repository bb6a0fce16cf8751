#pragma once

#include <memory>
#include <yoke/grid/field.hpp>

namespace yoke::grid {

/// What a halo puts in the ghost cells beyond a side that is not periodic.
enum class Wall {
  Untouched,
  Even,  ///< The mirror image of the cells inside, which gives no gradient at the wall.
  Odd    ///< The same with the other sign, which gives the value 0 at the wall.
};

struct HaloOptions {
  Wall walls = Wall::Untouched;
  /// Whether it fills the ghost cells at edges and corners too, which lie beyond the block along several axes.
  bool corners = false;
  /// The components that the ghost cells in a direction such as {-1, 0, 0} need; all unless given.
  std::function<std::vector<int>(const Index& direction)> components = {};
  /// Sends through MPI even what stays on this rank, so that one GPU can show what an exchange costs.
  bool always_send = false;
};

/// For a lattice Boltzmann method that pulls: each ghost cell gets only the populations that move from it into the
/// block.
HaloOptions streaming_halo(const std::vector<Index>& velocities);

/// Fills the ghost cells of any field of one shape. Declare it where it stays, after the fields. All calls are
/// collective.
class Halo {
 public:
  Halo(GridBase& grid, const Storage& shape, const HaloOptions& options = {});
  ~Halo();

  /// Until `finish`, queue no kernel that writes the field, and none outside `interior()` that reads its ghost cells.
  void start(const Storage& field);
  void finish();
  void exchange(const Storage& field) {
    start(field);
    finish();
  }

  /// Cells that are no nearer than the ghost width to what another rank sends, and all the others.
  const Block& interior() const { return interior_; }
  const std::vector<Block>& rim() const { return rim_; }

  /// Fills the ghost cells, and queues `body` for each cell: first for the interior, which hides the exchange. The body
  /// may not write that field.
  template <int Dim, class Real, class Body>
  void overlap(const char* label, const Field<Dim, Real>& field, const Body& body) {
    start(field);
    for_each_in<Dim>(label, interior_, body);
    finish();
    for (const Block& block : rim_) for_each_in<Dim>(label, block, body);
  }

 private:
  class Plan;
  Storage shape_;
  Block interior_;
  std::vector<Block> rim_;
  std::unique_ptr<Plan> plan_;
};

}  // namespace yoke::grid
