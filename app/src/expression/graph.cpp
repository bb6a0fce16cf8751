#include "expression/graph.hpp"

#include <algorithm>
#include <cstring>

namespace yoke {

ExpressionGraph::ExpressionGraph(std::vector<std::string> inputs) : input_names(std::move(inputs)) {
  for (int input = 0; input < static_cast<int>(input_names.size()); ++input) {
    if (input_names[input].empty()) continue;
    names[input_names[input]] = intern({Opcode::Input, {none, none, none}, static_cast<double>(input), input});
  }
  names["pi"] = constant(M_PI);
}

ExpressionGraph::Id ExpressionGraph::constant(double value) {
  return intern({Opcode::Constant, {none, none, none}, value, -1});
}

ExpressionGraph::Id ExpressionGraph::operation(Opcode opcode, Id a, Id b, Id c) {
  Node node{opcode, {a, b, c}, 0, -1};
  for (const Id operand : node.operands) {
    if (operand != none) node.last_input = std::max(node.last_input, nodes_[operand].last_input);
  }
  if (node.last_input < 0) {
    const auto value = [&](Id id) { return id == none ? 0 : nodes_[id].constant; };
    return constant(apply(opcode, value(a), value(b), value(c)));
  }
  if (opcode == Opcode::Power && nodes_[b].opcode == Opcode::Constant) {
    for (int exponent = 1; exponent <= 4; ++exponent) {
      if (nodes_[b].constant == exponent) return small_power(a, exponent);
    }
  }
  return intern(node);
}

/// A few products cost far less than pow.
ExpressionGraph::Id ExpressionGraph::small_power(Id base, int exponent) {
  if (exponent == 1) return base;
  const Id lower_half = small_power(base, exponent / 2);
  return operation(Opcode::Multiply, lower_half, small_power(base, exponent - exponent / 2));
}

ExpressionGraph::Id ExpressionGraph::intern(const Node& node) {
  std::uint64_t bits = 0;  // NaN has no order, but its bits do.
  std::memcpy(&bits, &node.constant, sizeof bits);
  const auto [entry, is_new] = known_.try_emplace({node.opcode, node.operands, bits}, static_cast<Id>(nodes_.size()));
  if (is_new) nodes_.push_back(node);
  return entry->second;
}

}  // namespace yoke
