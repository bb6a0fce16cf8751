#pragma once

#include "galerkin.hpp"

namespace yoke::multigrid {

/// Between the elements' points and their linear functions.
class PointTransfer {
 public:
  /// `volumes` is as in Multigrid, and the linear level counts them in `unit`s.
  PointTransfer(const Elements& elements, DeviceArray<double> volumes, double unit);

  // Each takes only that many of the linear functions.
  void restrict_vector(const Floats& fine, const Floats& coarse, int functions) const;
  /// Adds to `fine`.
  void prolong(const Floats& coarse, const Floats& fine, int functions) const;
  /// Restricts and prolongs, in place. It changes little of a vector that has only those functions.
  void project(const DeviceArray<double>& vector, int functions) const;

  struct Run {
    std::int64_t fine_offset, coarse_offset;
    std::int64_t fields;  ///< The elements times the variables.
    int points, functions;
    Floats values;
  };

 private:
  std::vector<Run> runs_;
  DeviceArray<double> volumes_;
  double unit_;
};

/// Between the linear functions of cells and those of their aggregates.
class AggregateTransfer {
 public:
  AggregateTransfer(const Aggregation& aggregation, const Pattern& fine, const Pattern& coarse, int variables);

  void restrict_vector(const Floats& fine, const Floats& coarse) const;
  /// Adds to `fine`.
  void prolong(const Floats& coarse, const Floats& fine) const;
  /// The Galerkin product of the fine matrix's values.
  void restrict_matrix(const Floats& fine, const Floats& coarse) const;

  /// A fine block that adds to a coarse one.
  struct Term {
    std::int64_t block;
    int row, column;
  };

 private:
  int functions_, variables_, cells_;
  GalerkinProduct<Term> product_;
  DeviceArray<int> first_members_, members_;
};

}  // namespace yoke::multigrid
