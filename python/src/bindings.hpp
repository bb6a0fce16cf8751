#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <yoke/host.hpp>

// The thin layer under python/yoke, which calls all but `Rows` and `Stop` on one thread of its own.
namespace yoke::python {

namespace nb = nanobind;

/// Another thread sets it to end a call early.
struct Stop {
  std::atomic<int> signal = 0;
};

Host& host();
/// Takes mpi4py's `comm.py2f()`.
MPI_Comm to_communicator(const std::optional<MPI_Fint>& handle);
/// Users' files and names may hold bytes that are no UTF-8.
nb::str to_str(const std::string& text);

void bind_run(nb::module_& module);
void bind_rows(nb::module_& module);
void bind_fit(nb::module_& module);

}  // namespace yoke::python
