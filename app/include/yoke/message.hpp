#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>

namespace yoke {

/// Consecutive entries of a contiguous device view. It keeps the view alive.
struct DeviceSpan {
  template <class View>
  DeviceSpan(const View& view, std::size_t first, std::size_t count)
      : data(reinterpret_cast<char*>(view.data() + first)),
        bytes(count * sizeof(*view.data())),
        owner(std::make_shared<View>(view)) {
    if (first + count > view.size() || !view.span_is_contiguous()) {
      throw std::logic_error("an exchange was given a range outside its view, or a view with gaps");
    }
    if constexpr (static_cast<int>(View::rank) > 1) {
      // With the first index fastest, consecutive entries are columns. A range that could be rows was meant as rows.
      const std::size_t column = view.extent(0), row = column > 0 ? view.size() / column : 0;
      const bool is_part = column > 1 && row > 1 && view.stride(0) == 1 && count > 0 && count < view.size();
      if (is_part && (first % column != 0 || count % column != 0 || count % row == 0)) {
        throw std::logic_error(
            "an exchange was given a part of a LayoutLeft view, whose rows are not consecutive in memory. "
            "Use LayoutRight, or for columns a subview of rank 1");
      }
    }
  }

  char* data;
  std::size_t bytes;
  std::shared_ptr<void> owner;
};

/// What goes to or comes from one rank, which may be this one. A receive takes the send with its tag, of 0 to 32767.
struct Message {
  template <class View>
  Message(int peer, const View& view, std::size_t first, std::size_t count, int label = 0)
      : rank(peer), span(view, first, count), tag(label) {}

  int rank;
  DeviceSpan span;
  int tag;
};

enum class Reduction { Sum, Min, Max };

}  // namespace yoke
