#pragma once

#include <hdf5.h>

#include <utility>

namespace yoke {

/// Owns an HDF5 identifier of any kind. A negative one is a failure, for the caller to explain.
class Hdf5Handle {
 public:
  Hdf5Handle() = default;
  explicit Hdf5Handle(hid_t id) : id_(id) {}
  Hdf5Handle(Hdf5Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Hdf5Handle& operator=(Hdf5Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Hdf5Handle() {
    if (valid()) H5Idec_ref(id_);
  }

  bool valid() const { return id_ >= 0; }
  hid_t operator*() const { return id_; }
  /// For a caller that must see whether closing it succeeds.
  hid_t release() { return std::exchange(id_, -1); }

 private:
  hid_t id_ = -1;
};

}  // namespace yoke
