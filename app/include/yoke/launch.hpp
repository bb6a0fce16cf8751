#pragma once

#include <yoke/device.hpp>
#include <yoke/tuner.hpp>

// Pointwise kernels whose block size is the caller's. Kokkos picks its own for a range. The host has no blocks.
namespace yoke {

using BlockLaunch = Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<most_threads_in_block, 1>,
                                       Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;

template <class Body>
struct InBlocks1d {
  Body body;
  std::int64_t count;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const BlockLaunch::member_type& team) const {
    const std::int64_t index = std::int64_t{team.league_rank()} * team.team_size() + team.team_rank();
    if (index < count) body(index);
  }
};

template <class Body>
struct InBlocks2d {
  Body body;
  int columns, rows;
  int width, height;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const BlockLaunch::member_type& team) const {
    const int down = (rows + height - 1) / height;
    const int column = team.league_rank() / down * width + team.team_rank() % width;
    const int row = team.league_rank() % down * height + team.team_rank() / width;
    if (column < columns && row < rows) body(column, row);
  }
};

/// Calls `body(index)`.
template <class Body>
void launch_1d(const char* label, const ExecutionSpace& space, std::int64_t count, [[maybe_unused]] int block,
               const Body& body) {
  if (count == 0) return;
  if constexpr (on_gpu) {
    Kokkos::parallel_for(label, BlockLaunch(space, static_cast<int>((count + block - 1) / block), block),
                         InBlocks1d<Body>{body, count});
  } else {
    Kokkos::parallel_for(label, Range(space, 0, count), body);
  }
}

/// Calls `body(column, row)`, with neighbouring threads on neighbouring columns.
template <class Body>
void launch_2d(const char* label, const ExecutionSpace& space, int columns, int rows, [[maybe_unused]] BlockShape block,
               const Body& body) {
  if (columns == 0 || rows == 0) return;
  if constexpr (on_gpu) {
    const int blocks = (columns + block[0] - 1) / block[0] * ((rows + block[1] - 1) / block[1]);
    Kokkos::parallel_for(label, BlockLaunch(space, blocks, block[0] * block[1]),
                         InBlocks2d<Body>{body, columns, rows, block[0], block[1]});
  } else {
    // A thread takes pieces of rows, so that the compiler sees a plain loop over neighbouring columns.
    constexpr int piece = 4096;
    const int pieces = (columns + piece - 1) / piece;
    Kokkos::parallel_for(label, Range(space, 0, std::int64_t{rows} * pieces), [&](std::int64_t index) {
      const Body own = body;  // What it writes cannot change a copy, so its members stay in registers.
      const int row = static_cast<int>(index / pieces), first = static_cast<int>(index % pieces) * piece;
      for (int column = first, end = std::min(columns, first + piece); column < end; ++column) own(column, row);
    });
  }
}

/// The same, for a body whose rows share their column's data. The host takes all rows of a few columns at a time.
template <class Body>
void launch_2d_by_columns(const char* label, const ExecutionSpace& space, int columns, int rows,
                          [[maybe_unused]] BlockShape block, const Body& body) {
  if constexpr (on_gpu) {
    launch_2d(label, space, columns, rows, block, body);
  } else {
    constexpr int strip = 8;
    Kokkos::parallel_for(label, Range(space, 0, (columns + strip - 1) / strip), [&](std::int64_t index) {
      const int first = static_cast<int>(index) * strip;
      for (int row = 0; row < rows; ++row) {
        for (int column = first; column < std::min(columns, first + strip); ++column) body(column, row);
      }
    });
  }
}

}  // namespace yoke
