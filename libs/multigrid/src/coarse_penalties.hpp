#pragma once

#include "galerkin.hpp"

namespace yoke::multigrid {

/// Diffusion's penalty on a jump is in inverse proportion to the cells' height over the face. A Galerkin product keeps
/// that of the elements, which is too stiff for aggregates, and so each further level would cost iterations. This takes
/// the excess out of each level (Botti, Colombo and Bassi, J. Comput. Phys. 347, 2017).
class CoarsePenalties {
 public:
  /// Collective.
  CoarsePenalties(const Elements& elements, const Communicator& ranks);

  /// For the linearisation to fill.
  float* values() const { return values_.data(); }
  /// Takes the levels in turn, from the first aggregates on. Collective.
  void add_level(const Aggregation& aggregation, const Pattern& pattern, const Communicator& ranks);
  /// Corrects the Galerkin product of the level above, whose own excess is gone already.
  void remove_excess(std::size_t level, const Floats& matrix) const;

  /// A share of one side's penalty, in the diagonal block of its element or in the coupling to the neighbour.
  struct Term {
    int side;
    int row, column;
    float factor;
  };

 private:
  /// A side of an element that still lies between two aggregates, or on a boundary.
  struct Border {
    int side;
    int cell;
    float share;  ///< Of its penalty that the last level has.
  };

  const Elements& elements_;
  std::vector<Cell> cells_;        ///< The elements and their ghosts.
  std::vector<Parent> ancestors_;  ///< Of those, in the last level.
  std::vector<Border> borders_;
  std::vector<GalerkinProduct<Term>> levels_;
  Floats values_;
};

}  // namespace yoke::multigrid
