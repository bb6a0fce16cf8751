#include "expression/code_generator.hpp"

#include <algorithm>
#include <set>

namespace yoke {
namespace {

using Id = ExpressionGraph::Id;

/// A node to compute, or (with `output` set) to write out. Its operands are earlier steps.
struct Step {
  Id node;
  int output;
  std::vector<int> operands;
};

/// Orders the graph depth first. Constants and inputs are loaded again for each use, so they hold no register.
/// With `share` off, each output recomputes what it has in common with the others.
std::vector<Step> schedule(const ExpressionGraph& graph, const std::vector<Id>& outputs, bool share) {
  std::vector<Step> steps;
  std::map<Id, int> step_of;
  const auto is_ready = [&](Id id) {
    return id == ExpressionGraph::none || graph[id].operands[0] == ExpressionGraph::none || step_of.count(id) > 0;
  };
  const auto step_for = [&](Id id) {
    if (const auto found = step_of.find(id); found != step_of.end()) return found->second;
    steps.push_back({id, -1, {}});
    return static_cast<int>(steps.size()) - 1;
  };
  for (int output = 0; output < static_cast<int>(outputs.size()); ++output) {
    if (!share) step_of.clear();
    // A long sum is a deep tree, so the stack is explicit.
    for (std::vector<Id> pending = {outputs[output]}; !is_ready(outputs[output]);) {
      const auto& operands = graph[pending.back()].operands;
      if (const auto* next = std::find_if_not(operands.begin(), operands.end(), is_ready); next != operands.end()) {
        pending.push_back(*next);
        continue;
      }
      Step step{pending.back(), -1, {}};
      for (const Id operand : operands) {
        if (operand != ExpressionGraph::none) step.operands.push_back(step_for(operand));
      }
      step_of[step.node] = static_cast<int>(steps.size());
      steps.push_back(step);
      pending.pop_back();
    }
    const int value = step_for(outputs[output]);
    steps.push_back({outputs[output], output, {value}});
  }
  return steps;
}

std::optional<std::vector<Instruction>> allocate_registers(const ExpressionGraph& graph,
                                                           const std::vector<Step>& steps) {
  std::vector<std::size_t> last_use(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    for (const int operand : steps[i].operands) last_use[operand] = i;
  }
  std::set<std::uint8_t> free_registers;
  for (int index = 0; index < bytecode_registers; ++index) free_registers.insert(static_cast<std::uint8_t>(index));

  std::vector<Instruction> code(steps.size() + 1);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const ExpressionGraph::Node& node = graph[steps[i].node];
    std::array<std::uint8_t, 3> sources{};
    for (std::size_t k = 0; k < steps[i].operands.size(); ++k) {
      sources[k] = code[steps[i].operands[k]].target;
      if (last_use[steps[i].operands[k]] == i) free_registers.insert(sources[k]);
    }
    if (steps[i].output >= 0) {
      code[i] = {Opcode::Output, 0, sources[0], static_cast<std::uint8_t>(steps[i].output)};
      continue;
    }
    if (free_registers.empty()) return std::nullopt;
    if (node.opcode == Opcode::Input) sources[0] = static_cast<std::uint8_t>(node.last_input);
    const std::uint8_t target = free_registers.extract(free_registers.begin()).value();
    code[i] = {node.opcode, target, sources[0], sources[1], sources[2], node.constant};
  }
  return code;
}

}  // namespace

std::optional<std::vector<Instruction>> generate_code(const ExpressionGraph& graph, const std::vector<Id>& outputs) {
  if (auto code = allocate_registers(graph, schedule(graph, outputs, true))) return code;
  return allocate_registers(graph, schedule(graph, outputs, false));
}

}  // namespace yoke
