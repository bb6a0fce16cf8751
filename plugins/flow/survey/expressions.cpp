#include "survey/expressions.hpp"

#include <algorithm>

namespace yoke::flow {

Expressions::Expressions(const Value& map, Scope& scope) {
  const std::vector<Value> entries = map.items();
  for (const Value& entry : entries) names.push_back(entry.key());
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(outputs_per_pass, entries.end() - first);
    passes.push_back(scope.compile({first, last}, InputCount));
    for (const Instruction& step : passes.back().code) reads.bits |= step.opcode == Opcode::Input ? 1U << step.a : 0;
    first = last;
  }
}

}  // namespace yoke::flow
