#include "coarse_penalties.hpp"

#include <cmath>

namespace yoke::multigrid {
namespace {

/// Sums a side's penalty over its points.
struct PenaltySource {
  PenaltyLayout layout;
  const float* values;

  template <int M>
  KOKKOS_FORCEINLINE_FUNCTION bool find(const CoarsePenalties::Term& term, int pair, float (&entries)[M][M]) const {
    const bool is_diagonal = term.row == term.column;
    bool has_entries = false;
    for (int point = 0; point < layout.points; ++point) {
      const float* own = values + layout.offset(term.side, point);
      const float penalty = own[layout.matrix() + pair];
      if (penalty == 0) continue;
      has_entries = true;
      const float* trial = is_diagonal ? own : own + layout.functions;
      const float factor = (is_diagonal ? term.factor : -term.factor) * penalty;
      YOKE_UNROLL for (int n = 0; n < M * M; ++n) entries[n / M][n % M] += factor * trial[n / M] * own[n % M];
    }
    return has_entries;
  }
};

/// The standard deviation of a cell's points along a direction.
double extent_along(const Cell& cell, const std::array<float, 3>& direction) {
  double square = 0;
  for (int k = 0; k < 3; ++k) {
    const double part =
        cell.axes[0][k] * direction[0] + cell.axes[1][k] * direction[1] + cell.axes[2][k] * direction[2];
    square += part * part;
  }
  return std::sqrt(square);
}

Parent grandparent(const Parent& parent, const Parent& next) {
  Parent both{next.cell, {}};
  for (int n = 0; n < 64; ++n)
    both.shares[n / 16][n % 4] += parent.shares[n / 16][n / 4 % 4] * next.shares[n / 4 % 4][n % 4];
  return both;
}

}  // namespace

CoarsePenalties::CoarsePenalties(const Elements& elements, const Communicator& ranks)
    : elements_(elements),
      cells_(cells_and_ghosts(elements.graph, ranks)),
      values_("multigrid::penalties", elements.penalties.offset(static_cast<int>(elements.graph.sides.size()), 0)) {
  const CellGraph& graph = elements.graph;
  for (int cell = 0; cell < graph.size(); ++cell) {
    for (int side = graph.first_sides[cell]; side < graph.first_sides[cell + 1]; ++side)
      borders_.push_back({side, cell, 1});
  }
}

void CoarsePenalties::add_level(const Aggregation& aggregation, const Pattern& pattern, const Communicator& ranks) {
  for (Parent& ancestor : ancestors_) ancestor = grandparent(ancestor, aggregation.parents[ancestor.cell]);
  if (levels_.empty()) ancestors_ = aggregation.parents;
  const std::vector<Cell> aggregates = cells_and_ghosts(aggregation.graph, ranks);
  std::vector<Term> terms;
  for (const Border& border : std::exchange(borders_, {})) {
    const Side& side = elements_.graph.sides[border.side];
    const bool is_inner = side.neighbour >= 0;
    if (is_inner && ancestors_[border.cell].cell == ancestors_[side.neighbour].cell) continue;
    const auto height_ratio = [&](int cell) {
      return extent_along(cells_[cell], side.normal) / extent_along(aggregates[ancestors_[cell].cell], side.normal);
    };
    const auto share = static_cast<float>(std::min<double>(
        std::max(height_ratio(border.cell), is_inner ? height_ratio(side.neighbour) : 0), border.share));
    borders_.push_back({border.side, border.cell, share});
    terms.push_back({border.side, border.cell, border.cell, share - border.share});
    if (is_inner) terms.push_back({border.side, border.cell, side.neighbour, share - border.share});
  }
  levels_.emplace_back(std::move(terms), ancestors_, pattern, elements_.variables);
}

void CoarsePenalties::remove_excess(std::size_t level, const Floats& matrix) const {
  levels_[level].add_to(matrix, PenaltySource{elements_.penalties, values_.data()});
}

}  // namespace yoke::multigrid
