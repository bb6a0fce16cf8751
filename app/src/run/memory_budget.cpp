#include "run/memory_budget.hpp"

#include <algorithm>

#include "backend/device.hpp"

namespace yoke {

MemoryBudget::MemoryBudget(const Runtime& runtime, std::size_t needed_bytes)
    : runtime_(runtime), needed_bytes_(runtime.ranks().size()), free_bytes_(static_cast<double>(device::free_bytes())) {
  needed_bytes_[runtime.ranks().rank()] = static_cast<double>(needed_bytes);
  runtime.ranks().sum(needed_bytes_);
}

std::string MemoryBudget::shortage() const {
  return memory_shortage(runtime_.placements(), runtime_.ranks().rank(), needed_bytes_, free_bytes_);
}

void MemoryBudget::check() const {
  runtime_.ranks().together([&] {
    double needed = 0;
    for (const int rank : ranks_sharing_memory(runtime_.placements(), runtime_.ranks().rank())) {
      needed += needed_bytes_[rank];
    }
    if (needed > free_bytes_) throw RunError(shortage(), "");
  });
}

std::map<std::string, double> MemoryBudget::report() const {
  std::map<std::string, double> figures = {
      {"estimated-bytes", *std::max_element(needed_bytes_.begin(), needed_bytes_.end())}};
  if (is_gpu_build()) {
    figures["allocated-bytes"] = runtime_.ranks().max(free_bytes_ - static_cast<double>(device::free_bytes()));
  }
  return figures;
}

void MemoryBudget::guard(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    // Kokkos tells a failed allocation from other errors only by its words.
    const std::string message = error.what();
    const bool is_allocation = message.find("failed to allocate") != std::string::npos ||
                               message.find("Failed to allocate") != std::string::npos;
    if (!is_allocation) throw;
    throw RunError(shortage(),
                   "Those figures are the solver's estimate and what was free at the start. Then this failed: " +
                       message.substr(0, message.find('\n')));
  }
}

}  // namespace yoke
