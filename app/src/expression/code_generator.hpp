#pragma once

#include <optional>
#include <vector>

#include "expression/graph.hpp"

namespace yoke {

/// Bytecode that writes each of `outputs` in turn, or nothing if no order that was tried fits the registers.
std::optional<std::vector<Instruction>> generate_code(const ExpressionGraph& graph,
                                                      const std::vector<ExpressionGraph::Id>& outputs);

}  // namespace yoke
