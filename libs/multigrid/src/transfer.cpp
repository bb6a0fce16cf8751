#include "transfer.hpp"

namespace yoke::multigrid {
namespace {

/// Reads the blocks of the finer level's matrix.
struct BlockSource {
  const float* values;
  int variables;

  template <int M>
  KOKKOS_FORCEINLINE_FUNCTION bool find(const AggregateTransfer::Term& term, int pair, float (&entries)[M][M]) const {
    const int size = M * variables;
    const float* corner = values + term.block + (pair / variables * size + pair % variables) * M;
    YOKE_UNROLL for (int n = 0; n < M * M; ++n) entries[n / M][n % M] = corner[n / M * size + n % M];
    return true;
  }
};

std::vector<AggregateTransfer::Term> blocks_of(const Pattern& pattern) {
  std::vector<AggregateTransfer::Term> terms;
  for (const Row& row : pattern.rows) {
    terms.push_back({row.diagonal, row.cell, row.cell});
    for (int k = row.earlier; k < row.end; ++k)
      terms.push_back({pattern.couplings[k].block, row.cell, pattern.couplings[k].cell});
  }
  return terms;
}

}  // namespace

PointTransfer::PointTransfer(const Elements& elements, DeviceArray<double> volumes, double unit)
    : volumes_(std::move(volumes)), unit_(unit) {
  const int functions = elements.graph.dim + 1;
  std::int64_t offset = 0;
  for (const ElementRun& run : elements.runs) {
    const std::vector<float> values(run.linear_functions.begin(), run.linear_functions.end());
    runs_.push_back({run.offset, offset, std::int64_t{run.count} * elements.variables, run.points, functions,
                     to_device(execution_space(), "multigrid::linear_functions", values)});
    offset += runs_.back().fields * functions;
  }
}

void PointTransfer::restrict_vector(const Floats& fine, const Floats& coarse, int functions) const {
  const double* volumes = volumes_.data();
  const double inverse_unit = 1 / unit_;
  for (const Run& run : runs_) {
    for_each(
        "multigrid::restrict_points", run.fields,
        KOKKOS_LAMBDA(std::int64_t field) {
          const std::int64_t first = run.fine_offset + field * run.points;
          for (int function = 0; function < run.functions; ++function) {
            double sum = 0;
            for (int i = 0; function < functions && i < run.points; ++i)
              sum += volumes[first + i] * (run.values[function * run.points + i] * fine[first + i]);
            coarse[run.coarse_offset + field * run.functions + function] = static_cast<float>(sum * inverse_unit);
          }
        },
        run.points * run.functions);
  }
}

void PointTransfer::prolong(const Floats& coarse, const Floats& fine, int functions) const {
  for (const Run& run : runs_) {
    for_each(
        "multigrid::prolong_to_points", run.fields,
        KOKKOS_LAMBDA(std::int64_t field) {
          const float* weights = &coarse[run.coarse_offset + field * run.functions];
          for (int i = 0; i < run.points; ++i) {
            float sum = 0;
            for (int function = 0; function < functions; ++function)
              sum += run.values[function * run.points + i] * weights[function];
            fine[run.fine_offset + field * run.points + i] += sum;
          }
        },
        run.points * run.functions);
  }
}

void PointTransfer::project(const DeviceArray<double>& vector, int functions) const {
  const double* volumes = volumes_.data();
  for (const Run& run : runs_) {
    for_each(
        "multigrid::project", run.fields,
        KOKKOS_LAMBDA(std::int64_t field) {
          const std::int64_t first = run.fine_offset + field * run.points;
          double volume = 0, sums[4] = {};
          for (int i = 0; i < run.points; ++i) {
            volume += volumes[first + i];
            YOKE_UNROLL for (int k = 0; k < 4; ++k) sums[k] +=
                k < functions ? run.values[k * run.points + i] * volumes[first + i] * vector[first + i] : 0;
          }
          for (int i = 0; i < run.points; ++i) {
            double sum = 0;
            YOKE_UNROLL for (int k = 0; k < 4; ++k) sum += k < functions ? run.values[k * run.points + i] * sums[k] : 0;
            vector[first + i] = sum / volume;
          }
        },
        run.points * functions);
  }
}

AggregateTransfer::AggregateTransfer(const Aggregation& aggregation, const Pattern& fine, const Pattern& coarse,
                                     int variables)
    : functions_(aggregation.graph.dim + 1),
      variables_(variables),
      cells_(static_cast<int>(fine.rows.size())),
      product_(blocks_of(fine), aggregation.parents, coarse, variables) {
  std::vector<int> members, groups;
  for (const Row& row : fine.rows) {
    members.push_back(row.cell);
    groups.push_back(aggregation.parents[row.cell].cell);
  }
  const ExecutionSpace& space = execution_space();
  first_members_ = to_device(space, "multigrid::first_members", group_by(groups, coarse.rows.size(), members));
  members_ = to_device(space, "multigrid::members", members);
}

void AggregateTransfer::restrict_vector(const Floats& fine, const Floats& coarse) const {
  const Parent* parents = product_.parents();
  const int *first_members = first_members_.data(), *members = members_.data();
  const int functions = functions_, variables = variables_;
  for_each(
      "multigrid::restrict", (static_cast<std::int64_t>(first_members_.size()) - 1) * variables,
      KOKKOS_LAMBDA(std::int64_t field) {
        const std::int64_t group = field / variables;
        float sums[4] = {};
        for (int k = first_members[group]; k < first_members[group + 1]; ++k) {
          const float* own = &fine[(std::int64_t{members[k]} * variables + field % variables) * functions];
          for (int i = 0; i < functions; ++i) {
            YOKE_UNROLL for (int j = 0; j < 4; ++j) sums[j] += parents[members[k]].shares[i][j] * own[i];
          }
        }
        YOKE_UNROLL for (int j = 0; j < 4; ++j) {
          if (j < functions) coarse[field * functions + j] = sums[j];
        }
      },
      64);
}

void AggregateTransfer::prolong(const Floats& coarse, const Floats& fine) const {
  const Parent* parents = product_.parents();
  const int functions = functions_, variables = variables_;
  for_each(
      "multigrid::prolong", cells_,
      KOKKOS_LAMBDA(std::int64_t cell) {
        const Parent& parent = parents[cell];
        for (int v = 0; v < variables; ++v) {
          const float* weights = &coarse[(std::int64_t{parent.cell} * variables + v) * functions];
          for (int i = 0; i < functions; ++i) {
            float sum = 0;
            for (int j = 0; j < functions; ++j) sum += parent.shares[i][j] * weights[j];
            fine[(cell * variables + v) * functions + i] += sum;
          }
        }
      },
      64);
}

void AggregateTransfer::restrict_matrix(const Floats& fine, const Floats& coarse) const {
  Kokkos::deep_copy(execution_space(), coarse, 0);
  product_.add_to(coarse, BlockSource{fine.data(), variables_});
}

}  // namespace yoke::multigrid
