#pragma once

#include <yoke/context.hpp>

namespace yoke::bench {

/// Each benchmark defines this. The shared `main` binds the device, and takes arguments such as
/// backend.mpi-type=standard.
void run(const Backend& backend);

}  // namespace yoke::bench
