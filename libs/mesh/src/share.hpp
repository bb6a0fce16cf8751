#pragma once

#include <algorithm>
#include <functional>
#include <yoke/communicator.hpp>

namespace yoke::mesh {

using SliceOf = std::function<Slice(std::int64_t)>;

/// A rank's share of the nodes or elements that a file lists in blocks.
class Share {
 public:
  /// `claimed` is their number, as the file has it. If there are more, the last rank gets those.
  Share(std::int64_t claimed, const SliceOf& slice_of) {
    const std::int64_t total = std::clamp<std::int64_t>(claimed, 1, beyond_any_file);
    const Slice own = slice_of(total);
    first_ = own.first;
    end_ = own.first + own.count < total ? own.first + own.count : INT64_MAX;
  }

  /// Those of the next block that are this rank's, counted from the block's start.
  Slice of_next(std::int64_t count) {
    const std::int64_t first = std::clamp<std::int64_t>(first_ - passed_, 0, count);
    const std::int64_t end = std::clamp(end_ - passed_, first, count);
    passed_ += std::min(count, beyond_any_file);
    return {first, end - first};
  }

 private:
  static constexpr std::int64_t beyond_any_file = std::int64_t{1} << 40;

  std::int64_t first_;
  std::int64_t end_;
  std::int64_t passed_ = 0;
};

}  // namespace yoke::mesh
