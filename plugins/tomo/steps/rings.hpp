#pragma once

#include "steps/arrays.hpp"
#include "steps/median.hpp"

namespace yoke::tomo {

/// Removes the stripes that become rings, by algorithm 3 of Vo, Atwood and Drakopoulos (Opt. Express 26, 2018): sort
/// each column of the sinogram, take a running median across the columns, and put each value back where it came from.
template <class Real>
class RingRemoval {
 public:
  struct Entry {
    Real value;
    int projection;
  };

  RingRemoval(const Job& job, const Sizes& sizes)
      : window_(job.steps.ring_window),
        projections_(job.geometry.projections()),
        columns_(job.geometry.columns),
        work_(allocate<Entry>("tomo::rings", 2 * sizes.sorted_columns)) {}

  /// The sinogram is laid out [projection][column].
  void apply(Real* sinogram) const {
    const int window = window_, columns = columns_;
    const Projections<Entry> sorted = sort_columns(sinogram);
    for_each_entry(
        "tomo::ring_median", projections_, columns, KOKKOS_LAMBDA(int rank, int column) {
          const auto neighbour = [&](int k) {
            const int at = column + k - window / 2;  // Mirrored at the edges.
            return sorted.line(at < 0 ? -1 - at : at < columns ? at : 2 * columns - 1 - at)[rank].value;
          };
          sinogram[std::int64_t{sorted.line(column)[rank].projection} * columns + column] =
              median<Real>(window, neighbour);
        });
  }

  /// A stable merge sort in which every entry finds its own place. Each line of the result is a column.
  Projections<Entry> sort_columns(const Real* sinogram) const {
    const int count = projections_, columns = columns_;
    const Projections<Entry> unsorted{work_.data(), 1, columns, count};
    for_each_pixel(
        "tomo::ring_columns", count, columns, KOKKOS_LAMBDA(int projection, int column) {
          unsorted.line(column)[projection] = {sinogram[std::int64_t{projection} * columns + column], projection};
        });
    Projections<Entry> from = unsorted, to{unsorted.line(columns), 1, columns, count};
    for (int run = 1; run < count; run *= 2, std::swap(from, to)) {
      for_each_entry(
          "tomo::ring_merge", count, columns, KOKKOS_LAMBDA(int k, int column) {
            const Entry* const entries = from.line(column);
            const Entry own = entries[k];
            const bool is_second = (k & run) != 0;
            const int other_start = clamped((k & -run) ^ run, 0, count);
            int low = other_start, high = clamped(other_start + run, 0, count);
            while (low < high) {
              const int middle = (low + high) / 2;
              const bool goes_before =
                  is_second ? entries[middle].value <= own.value : entries[middle].value < own.value;
              low = goes_before ? middle + 1 : low;
              high = goes_before ? high : middle;
            }
            to.line(column)[(k & ~run) + low - other_start] = own;
          });
    }
    return from;
  }

 private:
  int window_;
  int projections_;
  int columns_;
  DeviceArray<Entry> work_;
};

}  // namespace yoke::tomo
