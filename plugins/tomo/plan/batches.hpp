#pragma once

#include <array>
#include <cstddef>

#include "plan/job.hpp"

namespace yoke::tomo {

/// Slices are made this many at a time: two pairs share complex transforms, and all share each index and weight.
inline constexpr int slices_in_group = 4;

/// Consecutive tasks with one axis.
struct Group {
  std::size_t first_task = 0;
  int count = 0;
  std::array<int, slices_in_group> sinograms{};  ///< Places in the batch's `rows`. The last fills those that are spare.
  double centre = 0;
};

/// Tasks whose sinograms are on the device together. The three lists ascend.
struct Batch {
  std::vector<int> rows;           ///< Of the binned detector.
  std::vector<int> lines;          ///< Those rows, and the ones that Paganin's filter mixes into them.
  std::vector<int> detector_rows;  ///< What the lines are made from.
  std::vector<Group> groups;

  std::size_t end_task() const { return groups.back().first_task + groups.back().count; }
};

/// The most that a batch may have.
struct Capacity {
  int rows;
  int lines;
  int detector_rows;
};

Capacity capacity_for(const Job& job, int batch_rows);

/// Cuts the tasks from `first_task` on, in their order, into batches of at most `batch_rows` tasks.
std::vector<Batch> make_batches(const Job& job, std::size_t first_task, int batch_rows);

/// How this rank takes part.
struct Schedule {
  int batch_rows = 1;
  bool by_bands = false;  ///< Every rank makes a band of every slice. Otherwise each has batches of its own.
  Window window;          ///< This rank's part of an image.
};

}  // namespace yoke::tomo
