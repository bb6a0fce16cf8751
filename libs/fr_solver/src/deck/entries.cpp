#include "deck/entries.hpp"

#include <fmt/format.h>

namespace yoke::fr {

bool is_constant(const Value& entry, Scope& scope) {
  return !scope.compile({entry}, scope.input_count()).reads_inputs_from(0);
}

std::vector<Value> checked_entries(const Variables& variables, const Value& block, Scope& scope, int dim) {
  for (const Variable& variable : variables) {
    const Value entry = entries_for({variable}, block, 3)[0];
    if (variable.is_positive && is_constant(entry, scope) && scope.constant(entry) <= 0)
      entry.fail(fmt::format("this is {}", scope.constant(entry)), "It must be positive: give an absolute value.");
  }
  return entries_for(variables, block, dim);
}

Program compile_given(const std::vector<Value>& entries, Scope& scope, const CompiledSystem& system, bool with_time) {
  const int first_hidden = with_time ? InputState : InputTime;
  if (system.fixed_count() == 0) return scope.compile(entries, first_hidden);
  // The fixed values come after the state among the inputs, so the scope alone cannot hide that.
  const int end = first_gradient_input(system.stored);
  for (const Value& entry : entries) {
    const Program own = scope.compile({entry}, end);
    for (int input = first_hidden; input < InputState + system.variables; ++input) {
      if (!own.reads_input(input)) continue;
      entry.fail(input == InputTime ? "this cannot depend on t" : "this gives the state, and so cannot depend on it",
                 fmt::format("Use x, y, z{} and the fixed fields.", with_time ? ", t" : ""));
    }
  }
  return scope.compile(entries, end);
}

Refusal refusal_at(const Value& key) {
  return [key](const std::string& problem, const std::string& remedy) { key.fail(problem, remedy); };
}

Point read_vector(const Value& list, Scope& scope, int dim) {
  const std::vector<Value> components = list.items();
  if (static_cast<int>(components.size()) != dim)
    list.fail(fmt::format("the mesh has {} dimensions", dim), fmt::format("Give {} components.", dim));
  Point vector{};
  for (int axis = 0; axis < dim; ++axis) vector[axis] = scope.constant(components[axis]);
  return vector;
}

}  // namespace yoke::fr
