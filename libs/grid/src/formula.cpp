#include <yoke/grid/formula.hpp>

namespace yoke::grid {
namespace {

struct FillCell {
  Storage field;
  int component;
  DeviceFormula formula;
  Coordinates at;
  double time;

  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    const double value = formula(at.x(i), at.y(j), at.z(k), time);
    if (field.is_single) {
      static_cast<float*>(field.data)[field.offset(i, j, k, component)] = static_cast<float>(value);
    } else {
      static_cast<double*>(field.data)[field.offset(i, j, k, component)] = value;
    }
  }
};

}  // namespace

Formula::Formula(GridBase& grid, const Value& options, const std::string& key) : grid_(grid), value_(options[key]) {
  Scope scope({"x", "y", "z", "t"});
  for (const Value& constant : options.has("constants") ? options["constants"].items() : std::vector<Value>())
    scope.define(constant);
  for (const Value& expression : value_.is_list() ? value_.items() : std::vector{value_}) {
    const Program program = scope.compile({expression}, scope.input_count());
    grid.when_set_up(program.code.size() * sizeof(Instruction), [this, program](const Backend&) {
      code_.push_back(to_device(execution_space(), "grid::formula", program.code));
    });
  }
}

void Formula::fill(const Storage& field, double time) const {
  if (static_cast<int>(code_.size()) != field.components)
    value_.fail("this has " + std::to_string(code_.size()) + " expression(s)",
                "Give " + std::to_string(field.components) + ", one for each component.");
  for (int component = 0; component < field.components; ++component)
    for_each_in<3>("grid::fill", grid_.own(),
                   FillCell{field, component, on_device(component), grid_.coordinates(), time});
}

}  // namespace yoke::grid
