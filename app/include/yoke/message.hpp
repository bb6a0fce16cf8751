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
  }

  char* data;
  std::size_t bytes;
  std::shared_ptr<void> owner;
};

/// What goes to or comes from one rank, which may be this one.
struct Message {
  template <class View>
  Message(int peer, const View& view, std::size_t first, std::size_t count) : rank(peer), span(view, first, count) {}

  int rank;
  DeviceSpan span;
};

enum class Reduction { Sum, Min, Max };

}  // namespace yoke
