#pragma once

#include <numeric>
#include <yoke/host_device.hpp>
#include <yoke/multigrid/multigrid.hpp>
#include <yoke/parallel.hpp>

#include "aggregation.hpp"
#include "pattern.hpp"

namespace yoke::multigrid {

/// Sorts items by their keys, which count from 0, and gives where each key's items start, and then the end.
template <class Item>
std::vector<int> group_by(const std::vector<int>& keys, std::size_t count, std::vector<Item>& items) {
  std::vector<int> starts(count + 1);
  for (const int key : keys) ++starts[key + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> next = starts;
  std::vector<Item> sorted(items.size());
  for (std::size_t k = 0; k < keys.size(); ++k) sorted[next[keys[k]]++] = items[k];
  items = std::move(sorted);
  return starts;
}

/// One thread takes one pair of variables in one coarse block, with M linear functions each.
template <int M, class Term, class Source>
struct GalerkinKernel {
  const Parent* parents;
  const int* first_terms;
  const Term* terms;
  Source source;
  float* coarse;
  int variables;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const int size = M * variables;
    const std::int64_t block = index / (variables * variables);
    const auto pair = static_cast<int>(index % (variables * variables));
    float sums[M][M] = {};
    for (int k = first_terms[block]; k < first_terms[block + 1]; ++k) {
      float entries[M][M] = {};
      if (!source.find(terms[k], pair, entries)) continue;
      const auto& left = parents[terms[k].row].shares;
      const auto& right = parents[terms[k].column].shares;
      YOKE_UNROLL for (int j = 0; j < M; ++j) {
        float column[M] = {};
        YOKE_UNROLL for (int n = 0; n < M * M; ++n) column[n % M] += left[n / M][n % M] * entries[j][n / M];
        YOKE_UNROLL for (int n = 0; n < M * M; ++n) sums[n / M][n % M] += column[n % M] * right[j][n / M];
      }
    }
    float* corner = coarse + block * size * size + (pair / variables * size + pair % variables) * M;
    YOKE_UNROLL for (int n = 0; n < M * M; ++n) corner[n / M * size + n % M] += sums[n / M][n % M];
  }
};

/// The product P' A P, where P gives cells their share of their parents' linear functions. A is a list of terms, each
/// of which is a block that couples the cell `row` to the cell `column`.
template <class Term>
class GalerkinProduct {
 public:
  /// `parents` has that of each cell and ghost.
  GalerkinProduct(std::vector<Term> terms, const std::vector<Parent>& parents, const Pattern& coarse, int variables)
      : variables_(variables),
        functions_(coarse.max_size / variables),
        parents_(to_device(execution_space(), "multigrid::parents", parents)) {
    const std::int64_t block_size = std::max(coarse.max_size * coarse.max_size, 1);
    std::vector<int> blocks;
    blocks.reserve(terms.size());
    for (const Term& term : terms) {
      const Row& row = coarse.rows[coarse.lines.place_of[parents[term.row].cell]];
      blocks.push_back(static_cast<int>(coarse.block_of(row, parents[term.column].cell) / block_size));
    }
    first_terms_ =
        to_device(execution_space(), "multigrid::first_terms", group_by(blocks, coarse.values / block_size, terms));
    terms_ = to_device(execution_space(), "multigrid::terms", terms);
  }

  const Parent* parents() const { return parents_.data(); }

  /// `source.find(term, pair, entries)` gives a term's entries for one pair of variables, as [column][row], or false
  /// if they are all 0.
  template <class Source>
  void add_to(const Floats& coarse, const Source& source) const {
    const auto launch = [&](auto kernel) {
      kernel = {parents_.data(), first_terms_.data(), terms_.data(), source, coarse.data(), variables_};
      for_each("multigrid::galerkin", (static_cast<std::int64_t>(first_terms_.size()) - 1) * variables_ * variables_,
               kernel, 256);
    };
    functions_ == 3 ? launch(GalerkinKernel<3, Term, Source>{}) : launch(GalerkinKernel<4, Term, Source>{});
  }

 private:
  int variables_, functions_;
  DeviceArray<Parent> parents_;
  DeviceArray<int> first_terms_;
  DeviceArray<Term> terms_;
};

}  // namespace yoke::multigrid
