#pragma once

#include "bindings.hpp"
#include "data/dataset.hpp"

namespace yoke::python {

using Numbers = nb::ndarray<const double, nb::c_contig, nb::device::cpu>;

/// A matrix in the caller's arrays, on the host or on a GPU, which it keeps alive.
class Rows {
 public:
  explicit Rows(nb::handle values);
  /// Compressed rows, with ascending columns.
  Rows(nb::handle values, nb::handle columns, nb::handle starts, int width);

  const linear::Arrays& arrays() const { return arrays_; }
  /// Those that bind the process to the GPU that the arrays are on.
  std::vector<std::string> overrides() const;

 private:
  /// Makes a contiguous copy of the right type, on the array's own device, only if it must.
  template <class T>
  const T* keep(nb::handle array);
  void keep_values(nb::handle values);

  std::vector<nb::ndarray<nb::ro>> kept_;
  linear::Arrays arrays_;
};

nb::ndarray<nb::numpy, double> to_array(std::vector<double> values);
std::vector<double> to_vector(const std::optional<Numbers>& numbers);

}  // namespace yoke::python
