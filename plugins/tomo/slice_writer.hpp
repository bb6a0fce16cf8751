#pragma once

#include <cmath>
#include <vector>
#include <yoke/context.hpp>
#include <yoke/hdf5.hpp>

namespace yoke::tomo {

struct SlicesDone {
  std::size_t count = 0;
  float lowest = HUGE_VALF;
  float highest = -HUGE_VALF;
};

/// Takes the slices in order, and writes slices.h5 and a picture of the middle one.
class SliceWriter {
 public:
  /// If some are done, it goes on in the file that has them.
  SliceWriter(Context& context, const std::vector<int>& rows, int size, const SlicesDone& done);

  /// Writes the slice after those that are done, and widens their range.
  void add(const std::vector<float>& slice, SlicesDone& done);
  /// Leaves the file whole, for the host to put on the disk with the next checkpoint.
  void sync();
  void close();

 private:
  void create(const std::vector<int>& rows);
  void reopen();
  void check(bool succeeded) const;

  Context& context_;
  std::filesystem::path path_;
  hsize_t count_;
  hsize_t size_;
  Hdf5Handle file_;
  Hdf5Handle slices_;
};

}  // namespace yoke::tomo
