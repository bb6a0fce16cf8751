#pragma once

#include <exception>
#include <functional>

namespace yoke {

/// Runs the work, and gives what it threw.
inline std::exception_ptr attempt(const std::function<void()>& work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace yoke
