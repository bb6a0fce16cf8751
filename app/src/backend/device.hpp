#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <yoke/memory.hpp>

#include "backend/binding.hpp"

// All that the host asks of Kokkos and CUDA, declared for files that stay out of nvcc.
namespace yoke::device {

/// Whether Kokkos takes device memory from cudaMallocAsync, as 4.2 to 4.4 do by default.
bool allocates_asynchronously();
std::string kokkos_version();
/// Such as "Kokkos 3.4.1, CUDA 13.0 for sm_90".
std::string build_description();

Inventory inventory();
/// Throws RunError if this build's kernels cannot run on the GPU.
void check_architecture(const Gpu& gpu);

/// The ordinal that Kokkos runs on, if anyone has started it. It means nothing to a host build.
std::optional<int> running_ordinal();
/// Those of a Kokkos that is running.
int host_threads();
/// Starts Kokkos and Yoke's queue, unless they are running.
void start(int ordinal, int host_threads);
/// Ends what `start` began.
void stop();
void wait();
/// After a launch was refused, so that its error is not taken for that of a later call.
void forget_error();
std::size_t free_bytes();

/// For Kokkos Tools. They do nothing unless a tool is loaded.
bool is_profiled();
void push_region(const char* name);
void pop_region();

}  // namespace yoke::device
