#pragma once

#include <yoke/constant_matrix.hpp>

namespace yoke {

/// A CUDA kernel `product(in, out, width)` with a matrix's non-zeros as literals: the GiMMiK method of Wozniak et al.,
/// Comput. Phys. Commun. 202, 2016. A thread takes one column, and one group of the rows.
struct KernelSource {
  std::string name;
  std::string text;
  int columns_in_block;
  int groups;
};

/// The variants that are worth timing.
std::vector<KernelSource> write_kernels(const ConstantMatrix& matrix, bool single_precision);

}  // namespace yoke
