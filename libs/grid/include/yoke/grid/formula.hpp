#pragma once

#include <yoke/expression.hpp>
#include <yoke/grid/grid.hpp>

namespace yoke::grid {

/// An expression in a kernel, which captures a copy.
struct DeviceFormula {
  const Instruction* code;

  KOKKOS_FUNCTION double operator()(double x, double y = 0, double z = 0, double time = 0) const {
    const double inputs[4] = {x, y, z, time};
    double value = 0;
    evaluate(code, inputs, &value);
    return value;
  }
};

/// A key of the deck with an expression of x, y, z and t, or a list of them with one for each component. They may use
/// the block's `constants`. A mistake is refused at once, so `yoke check` finds it. Declare it where it stays.
class Formula {
 public:
  Formula(GridBase& grid, const Value& options, const std::string& key);
  Formula(const Formula&) = delete;

  /// Queues the values at the centres of this rank's cells.
  void fill(const Storage& field, double time = 0) const;
  DeviceFormula on_device(int component = 0) const { return {code_.at(component).data()}; }

 private:
  const GridBase& grid_;
  Value value_;
  std::vector<DeviceArray<Instruction>> code_;
};

}  // namespace yoke::grid
