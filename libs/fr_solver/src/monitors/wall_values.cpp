#include "monitors/wall_values.hpp"

#include <algorithm>

namespace yoke::fr {
namespace {

enum WallInput { Normal = 0, Shear = 3, ShearSize = 6, HeatFlux, YPlus, WallInputs };

/// Those that are also columns of `surfaces`. A name is empty where this system has no such thing.
std::vector<std::string> wall_names(const SchemeSettings& settings) {
  const bool has_z = settings.system.components() == 3;
  std::vector<std::string> names = {"nx", "ny", settings.dim == 3 ? "nz" : ""};
  if (settings.system.has_loads)
    names = joined(names, {"shear_x", "shear_y", has_z ? "shear_z" : "", "shear", "heat_flux",
                           settings.system.fluid ? "y_plus" : ""});
  names.resize(WallInputs);
  return names;
}

/// Such as flux_momentum_x. A name that the deck or the system has taken keeps its meaning.
std::vector<std::string> flux_names(const MonitorInput& input) {
  const std::vector<std::string> taken = keys_of(input.system.visible(), 3);
  std::vector<std::string> names = keys_of(input.system.conserved, input.scheme.settings.dim);
  for (std::string& name : names) {
    name.insert(0, "flux_");
    std::replace(name.begin(), name.end(), '-', '_');
    if (input.solver["define"].has(name) || std::count(taken.begin(), taken.end(), name) > 0) name.clear();
  }
  return names;
}

ExpressionPasses copies_of_inputs(int first, int end, const SchemeSettings& settings) {
  ExpressionPasses copies{{}, end - first, {{}, true, settings.has_filter_widths()}};
  for (int input = first; input < end; ++input) {
    const auto output = static_cast<std::uint8_t>((input - first) % outputs_per_pass);
    if (output == 0) copies.passes.push_back({{Instruction{}}});
    std::vector<Instruction>& code = copies.passes.back().code;
    code.insert(code.end() - 1, {{Opcode::Input, 0, static_cast<std::uint8_t>(input)}, {Opcode::Output, 0, 0, output}});
  }
  return copies;
}

}  // namespace

WallValues::WallValues(const MonitorInput& input)
    : WallValues(input, input.boundary(input.options, input.options.key()), input.options["of"].items()) {}

WallValues::WallValues(const MonitorInput& input, int boundary, const std::vector<Value>& expressions)
    : settings_(input.scheme.settings),
      samples_(input.scheme, boundary),
      layout_(input.layout()),
      first_wall_input_(input_count(settings_.system.stored)),
      gradients_(copies_of_inputs(first_gradient_input(settings_.system.stored), first_wall_input_, settings_)) {
  const std::vector<std::string> own_names = wall_names(settings_);
  const auto add_usual = [&](const std::string& name, int place) {
    if (name.empty()) return;
    usual_names_.push_back(name);
    usual_inputs_.push_back(place);
  };
  for (int axis = 0; axis < settings_.dim; ++axis) add_usual({"xyz"[axis]}, axis);
  int place = InputState;
  for (const std::string& key : keys_of(input.system.primitive, settings_.dim)) add_usual(key, place++);
  place = first_wall_input_;
  for (const std::string& name : own_names) add_usual(name, place++);

  Scope scope = make_scope(input.system, input.solver, settings_.dim, joined(own_names, flux_names(input)));
  for (const Value& entry : expressions) {
    expression_names_.push_back(entry.key());
    programs_.push_back(scope.compile({entry}, scope.input_count()));
  }
}

int WallValues::column_of(const std::string& name) const {
  const auto found = std::find(usual_names_.begin(), usual_names_.end(), name);
  return found == usual_names_.end() ? -1 : static_cast<int>(found - usual_names_.begin());
}

std::size_t WallValues::device_bytes() const {
  return samples_.device_bytes() + samples_.points.size() * (layout_.values + gradients_.outputs) * sizeof(double);
}

void WallValues::set_up(Field& field) {
  sampler_ = field.sampler();
  gradient_values_ = sampler_->values_at(samples_.points, layout_, gradients_, Precision::Double);
  loads_ = sampler_->loads(samples_, {});
}

void WallValues::set_wall_inputs(std::size_t sample, const std::vector<double>& loads,
                                 std::vector<double>& inputs) const {
  const double area = length(samples_.areas[sample]);
  const Point normal = 1 / area * samples_.areas[sample];
  const auto along_wall = [&](const Point& vector) { return vector - inner(vector, normal) * normal; };
  const auto load = [&](std::size_t row) { return loads[row * samples_.areas.size() + sample] / area; };
  const auto shear_in = [&](int row) { return along_wall({{load(row), load(row + 1), load(row + 2)}}); };
  const Point shear = shear_in(ViscousRows);
  double* wall = &inputs[first_wall_input_];
  std::copy(normal.begin(), normal.end(), wall + Normal);
  std::copy(shear.begin(), shear.end(), wall + Shear);
  wall[ShearSize] = length(shear);
  wall[HeatFlux] = load(HeatRow);
  wall[YPlus] = 0;
  const double viscous_shear = length(shear_in(GradientStressRows));
  if (!settings_.system.fluid || viscous_shear == 0) return;
  // The viscosity is the gradient's own shear over the rate of strain, however the system models it.
  const double* gradient =
      &inputs[first_gradient_input(settings_.system.stored) + 3 * settings_.system.fluid->velocity];
  Point strain{};
  for (int i = 0; i < settings_.dim; ++i) {
    for (int j = 0; j < settings_.dim; ++j) strain[i] += (gradient[3 * i + j] + gradient[3 * j + i]) * normal[j];
  }
  if (settings_.system.is_axisymmetric) {
    const double swirl = inputs[InputState + settings_.system.fluid->velocity + 2];
    strain[2] = gradient[6] * normal[0] + (gradient[7] - (swirl == 0 ? 0 : swirl / inputs[1])) * normal[1];
  }
  const double density = inputs[InputState + settings_.system.fluid->density];
  wall[YPlus] = samples_.heights[sample] * std::sqrt(std::abs(density) * wall[ShearSize]) * length(along_wall(strain)) /
                viscous_shear;
}

std::vector<std::vector<double>> WallValues::measure(double time) const {
  const std::vector<double> gradients = gradient_values_->fetch(time);
  const std::vector<double> loads = loads_->table(time);
  const std::int64_t count = samples_.points.size();
  const int stored = settings_.system.stored;
  std::vector<double> inputs(first_wall_input_ + WallInputs + settings_.system.variables);
  std::vector<std::vector<double>> rows(count);
  for (std::int64_t sample = 0; sample < count; ++sample) {
    std::copy_n(samples_.points.positions[sample].begin(), 3, inputs.begin());
    inputs[InputTime] = time;
    for (int v = 0; v < stored; ++v) inputs[InputState + v] = loads[(PrimitiveRows + v) * count + sample];
    for (int v = 0; v < settings_.system.variables; ++v)
      inputs[first_wall_input_ + WallInputs + v] = loads[(PrimitiveRows + stored + v) * count + sample];
    for (int k = 0; k < gradients_.outputs; ++k)
      inputs[first_gradient_input(stored) + k] = gradients[(layout_.values + k) * count + sample];
    set_wall_inputs(sample, loads, inputs);
    for (const int place : usual_inputs_) rows[sample].push_back(inputs[place]);
    for (const Program& program : programs_) evaluate(program.code.data(), inputs.data(), &rows[sample].emplace_back());
  }
  return rows;
}

}  // namespace yoke::fr
