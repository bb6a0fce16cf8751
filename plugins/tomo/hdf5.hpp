#pragma once

#include <hdf5.h>

#include <utility>

namespace yoke::tomo {

/// Owns an HDF5 identifier of any kind. A negative one is a failure, for the caller to explain.
class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (valid()) H5Idec_ref(id_);
  }

  bool valid() const { return id_ >= 0; }
  hid_t operator*() const { return id_; }

 private:
  hid_t id_ = -1;
};

}  // namespace yoke::tomo
