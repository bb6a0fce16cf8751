#pragma once

#include <yoke/hdf5_layout.hpp>

namespace yoke {

/// Many cluster file systems have no locks, and HDF5 then opens nothing. Yoke locks a run's folder itself.
void do_without_hdf5_locks();

/// Must come before MPI starts.
void start_hdf5();

Hdf5Handle text_type(std::size_t bytes);

}  // namespace yoke
