#include "other_equations.hpp"

#include <algorithm>

namespace yoke::fr {

OtherEquations::OtherEquations(const CheckpointReader& checkpoint, int earlier_dim, const SolverDefinition& definition,
                               const SchemeSettings& settings, const Value& from)
    : present_(settings.system), earlier_(settings.system) {
  const Value block = checkpoint.deck()[definition.system.name];
  std::vector<std::string> keys;
  try {
    const SolverDefinition earlier = definition.for_block(block);
    earlier_ = earlier.compile(block, earlier_dim, present_.precision);
    keys = keys_of(earlier.system.primitive, earlier_dim);
  } catch (const std::logic_error&) {
    from.fail("this checkpoint is of other equations, and of an earlier Yoke",
              "Start a run of its own equations from it first, and then name that run.");
  }
  if (earlier_.is_axisymmetric != present_.is_axisymmetric)
    from.fail("only one of the two runs is axisymmetric", "Give the initial state by formulas.");
  for (const Variable& variable : definition.system.primitive) {
    for (int k = 0; k < variable.components(settings.dim); ++k) {
      const auto found = std::find(keys.begin(), keys.end(), variable.keys[k]);
      if (!variable.fallback.empty()) defaults_[sources_.size()] = std::stod(variable.fallback);
      sources_.push_back(found == keys.end() ? -1 : static_cast<int>(found - keys.begin()));
    }
  }
}

std::optional<StoredValues> OtherEquations::state_at(const double* earlier, const Block& block, int element,
                                                     int point) const {
  StoredValues state{}, known{}, primitives = defaults_;
  std::copy_n(earlier, earlier_.variables, state.begin());
  if (!earlier_.to_primitive(state.data(), known.data())) return std::nullopt;
  for (int v = 0; v < present_.variables; ++v) {
    if (sources_[v] >= 0) primitives[v] = known[sources_[v]];
  }
  const std::size_t count = present_.fixed_count();
  for (std::size_t v = 0; v < count; ++v) {
    primitives[present_.variables + v] = state[present_.variables + v] =
        block.fixed[(element * count + v) * block.reference.points.size() + point];
  }
  return present_.to_conserved(primitives.data(), state.data()) ? std::optional(state) : std::nullopt;
}

}  // namespace yoke::fr
