#include "general/general_kernels.hpp"
#include "kernels/flux_kernels.hpp"

namespace yoke::flow {

template <>
std::unique_ptr<StageKernels<YOKE_FLOW_REAL>> bundled_general_kernels<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(
    const StageArguments<YOKE_FLOW_REAL>& trial, const Block& block, const Backend& backend) {
  return general_kernels<YOKE_FLOW_REAL, YOKE_FLOW_DIM, BundledRiemann>(trial, block, backend);
}

}  // namespace yoke::flow
