#include "kernels/flux_kernels.hpp"
#include "kernels/fused_kernels.hpp"

namespace yoke::flow {

template <>
std::unique_ptr<StageKernels<YOKE_FLOW_REAL>> bundled_fused_kernels<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(int order,
                                                                                                   bool viscous) {
  return fused_kernels<YOKE_FLOW_REAL, YOKE_FLOW_DIM, BundledRiemann>(order, viscous);
}

}  // namespace yoke::flow
