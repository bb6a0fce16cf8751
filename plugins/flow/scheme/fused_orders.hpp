#pragma once

#ifndef YOKE_FLOW_ORDER_BITS
#define YOKE_FLOW_ORDER_BITS 0b1111110
#endif

namespace yoke::flow {

/// The build's YOKE_FLOW_ORDERS, with a bit for each. Any other order takes the general kernels.
constexpr bool has_fused_kernels(int order) { return (YOKE_FLOW_ORDER_BITS >> order & 1) != 0; }

}  // namespace yoke::flow
