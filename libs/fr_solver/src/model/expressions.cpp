#include <algorithm>
#include <yoke/fr_solver/model/expressions.hpp>

namespace yoke::fr {

Expressions::Expressions(const Value& map, Scope& scope) {
  const std::vector<Value> entries = map.items();
  for (const Value& entry : entries) names.push_back(entry.key());
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(outputs_per_pass, entries.end() - first);
    passes.push_back(scope.compile({first, last}, scope.input_count()));
    for (const Instruction& step : passes.back().code)
      reads.bits |= step.opcode == Opcode::Input ? std::uint64_t{1} << step.a : 0;
    first = last;
  }
  outputs = static_cast<int>(names.size());
  const int variables = (scope.input_count() - InputState) / 4;
  reads.gradient = reads.bits >> first_gradient_input(variables) != 0;
}

}  // namespace yoke::fr
