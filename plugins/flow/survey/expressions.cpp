#include "survey/expressions.hpp"

#include <algorithm>

#include "deck/inputs.hpp"

namespace yoke::flow {

Expressions::Expressions(const Value& map, Scope& scope) {
  const std::vector<Value> entries = map.items();
  for (const Value& entry : entries) names.push_back(entry.key());
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(outputs_per_pass, entries.end() - first);
    passes.push_back(scope.compile({first, last}, InputCount));
    first = last;
  }
}

bool Expressions::read_position() const {
  return std::any_of(passes.begin(), passes.end(), [](const Program& pass) {
    return std::any_of(pass.code.begin(), pass.code.end(),
                       [](const Instruction& step) { return step.opcode == Opcode::Input && step.a < InputTime; });
  });
}

bool Expressions::read_gradient() const {
  return std::any_of(passes.begin(), passes.end(),
                     [](const Program& pass) { return pass.reads_inputs_from(InputGradient); });
}

}  // namespace yoke::flow
