#pragma once

#include <memory>

#include "scan/hdf5_file.hpp"
#include "scan/stack.hpp"

namespace yoke::tomo {

/// A data set of any numeric type. One with two dimensions is a single page. `remedy` is for one that is not there.
std::shared_ptr<const Stack> open_hdf5_stack(const std::shared_ptr<const Hdf5File>& file, const std::string& name,
                                             const std::string& remedy);

}  // namespace yoke::tomo
