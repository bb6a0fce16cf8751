#pragma once

#include "kernels/expression_kernels.hpp"
#include "kernels/fused.hpp"
#include "kernels/probe_kernel.hpp"
#include "scheme/device_boundaries.hpp"
#include "scheme/device_mesh.hpp"
#include "scheme/field.hpp"

namespace yoke::flow {

template <class Real, int Dim>
class DeviceField final : public Field {
 public:
  DeviceField(const Discretisation& scheme, const Backend& backend)
      : space_(execution_space()),
        flow_(scheme.flow),
        elements_(static_cast<int>(scheme.part.elements.size())),
        interior_(scheme.part.interior_count),
        mesh_(space_, scheme),
        tables_(mesh_.tables()),
        boundaries_(space_, scheme),
        kernels_(fused_kernels<Real, Dim>(flow_.line.points - 1, flow_.physics.viscous)),
        face_values_(backend, mesh_.messages(scheme.faces.mirrors), mesh_.messages(scheme.faces.shared)),
        face_fluxes_(backend, mesh_.messages(scheme.faces.shared), mesh_.messages(scheme.faces.mirrors)),
        fault_(to_device(space_, "flow::fault", std::vector{FaultFlag::clear})),
        probe_sites_(to_device(space_, "flow::probe_sites", scheme.probe_sites)),
        samples_("flow::samples", flow_.probes.points.size() * (Dim + 2)) {
    for (int index = 0; index < flow_.tableau.registers; ++index) {
      registers_.emplace_back("flow::register", points() * (Dim + 2));
    }
    if (flow_.source) {
      source_ = DeviceArray<Real>("flow::source", points() * (Dim + 2));
      source_code_ = to_device(space_, "flow::source_code", flow_.source->code);
    }
    for (const Program& pass : flow_.integrals.passes) {
      integral_code_.push_back(to_device(space_, "flow::integral_code", pass.code));
    }
  }

  void initialise() override {
    const auto code = to_device(space_, "flow::initial_code", flow_.initial.code);
    const FaultFlag fault{fault_.data(), 0, 0};
    Kokkos::parallel_for("flow::initial_state", Range(space_, 0, points()),
                         InitialKernel<Real, Dim>{program(code, 0), solution(), fault});
    // An update of no length fills the slots.
    update(arguments({0, 0, 0, 0, {}}, 0, fault));
    settle();
    space_.fence();
  }

  void step(double time, double dt, int step_label) override {
    int index = 0;
    for (const Stage& stage : flow_.tableau.stages) {
      const FusedArguments<Real> with = arguments(stage, dt, {fault_.data(), step_label, index++});
      boundaries_.apply(space_, tables_, time + stage.time * dt, true);
      if (flow_.source) {
        Kokkos::parallel_for(
            "flow::source", Range(space_, 0, points()),
            SourceKernel<Real, Dim>{program(source_code_, time + stage.time * dt), with.stage.input, source_.data()});
      }
      compute_fluxes(with);
      update(with);
    }
  }

  std::optional<Fault> first_fault() override {
    settle();
    unsigned long long flag = 0;
    Kokkos::deep_copy(space_, HostSpan<unsigned long long>(&flag, 1), fault_);
    space_.fence();
    if (flag == FaultFlag::clear) return std::nullopt;
    return Fault{FaultFlag::step_of(flag), FaultFlag::element_of(flag)};
  }

  std::vector<double> integrate(double time) override {
    settle();
    boundaries_.apply(space_, tables_, time, false);
    std::vector<double> sums(flow_.integrals.names.size());
    for (std::size_t pass = 0; pass < integral_code_.size() && elements_ > 0; ++pass) {
      const std::size_t first = pass * integrals_per_pass;
      const auto count = static_cast<unsigned>(std::min<std::size_t>(integrals_per_pass, sums.size() - first));
      const bool needs_gradient = flow_.integrals.passes[pass].reads_inputs_from(InputGradient);
      Kokkos::parallel_reduce("flow::integrals", Range(space_, 0, points()),
                              IntegralKernel<Real, Dim>{program(integral_code_[pass], time), solution(),
                                                        flow_.physics.ldg_beta, needs_gradient, count},
                              HostSpan<double>(&sums[first], count));
    }
    space_.fence();
    return sums;
  }

  std::vector<double> sample() override {
    Kokkos::parallel_for(
        "flow::probes", Range(space_, 0, static_cast<std::int64_t>(probe_sites_.size())),
        ProbeKernel<Real, Dim>{tables_, Gas<double>(flow_.physics), probe_sites_.data(), solution(), samples_.data()});
    return to_host(space_, samples_);
  }

 private:
  /// Each stage has two exchanges to hide. Face values left during the last update, which has hidden most of their
  /// time, so the larger part of the interior is kept for the fluxes.
  void compute_fluxes(const FusedArguments<Real>& with) {
    const int early = interior_ == elements_ || !flow_.overlap ? 0 : interior_ / 4;
    kernels_.compute_fluxes(with, {0, early});
    settle();
    kernels_.compute_fluxes(with, {flow_.overlap ? interior_ : 0, elements_});
    face_fluxes_.start(space_);
    if (flow_.overlap) kernels_.compute_fluxes(with, {early, interior_});
    face_fluxes_.finish(space_);
  }

  void update(const FusedArguments<Real>& with) {
    kernels_.update(with, {flow_.overlap ? interior_ : 0, elements_});
    face_values_.start(space_);
    if (flow_.overlap) kernels_.update(with, {0, interior_});
  }

  void settle() {
    if (face_values_.started()) face_values_.finish(space_);
  }

  FusedArguments<Real> arguments(const Stage& stage, double dt, const FaultFlag& fault) const {
    StageTables<Real> tables{};
    tables.input = registers_[stage.input].data();
    tables.output = registers_[stage.output].data();
    tables.kept_base = stage.keep_base >= 0 ? registers_[stage.keep_base].data() : nullptr;
    tables.source = source_.data();
    for (std::size_t term = 0; term < stage.terms.size(); ++term) {
      tables.terms[term] = registers_[stage.terms[term].source].data();
      tables.weights[term] = static_cast<Real>(stage.terms[term].weight);
    }
    tables.step = static_cast<Real>(stage.step * dt);
    return {space_, flow_.line, flow_.physics, tables_, tables, fault};
  }

  PointProgram<Real, Dim> program(const DeviceArray<Instruction>& code, double time) const {
    return {tables_, Gas<double>(flow_.physics), code.data(), time};
  }

  std::int64_t points() const { return std::int64_t{elements_} * power(flow_.line.points, Dim); }
  Real* solution() const { return registers_[0].data(); }

  ExecutionSpace space_;
  const Case& flow_;
  int elements_;
  int interior_;
  DeviceMesh<Real> mesh_;
  MeshTables<Real> tables_;
  DeviceBoundaries<Real, Dim> boundaries_;
  FusedKernels<Real> kernels_;
  NeighbourExchange face_values_;
  NeighbourExchange face_fluxes_;
  DeviceArray<unsigned long long> fault_;
  DeviceArray<ProbeSite> probe_sites_;
  DeviceArray<double> samples_;
  std::vector<DeviceArray<Real>> registers_;
  DeviceArray<Real> source_;
  DeviceArray<Instruction> source_code_;
  std::vector<DeviceArray<Instruction>> integral_code_;
};

}  // namespace yoke::flow
