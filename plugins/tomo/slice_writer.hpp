#pragma once

#include <cmath>
#include <vector>
#include <yoke/context.hpp>
#include <yoke/hdf5.hpp>

namespace yoke::tomo {

/// Takes the slices in order, and writes slices.h5, a picture of the middle one, and the results.
class SliceWriter {
 public:
  SliceWriter(Context& context, const std::vector<int>& rows, int size);

  void add(const std::vector<float>& slice);
  void finish();

 private:
  void check(bool succeeded) const;

  Context& context_;
  std::filesystem::path path_;
  hsize_t count_;
  hsize_t size_;
  hsize_t written_ = 0;
  Hdf5Handle file_;
  Hdf5Handle slices_;
  float lowest_ = HUGE_VALF;
  float highest_ = -HUGE_VALF;
};

}  // namespace yoke::tomo
