#pragma once

#include <list>
#include <yoke/exchange.hpp>

#include "scheme/device_block.hpp"
#include "scheme/field.hpp"
#include "scheme/step_replay.hpp"
#include "survey/device_surveyor.hpp"

namespace yoke::flow {

template <class Real, int Dim>
class DeviceField final : public Field {
 public:
  DeviceField(const Discretisation& scheme, const Backend& backend)
      : space_(execution_space()),
        flow_(scheme.flow),
        slot_size_(static_cast<std::size_t>(Dim + 2) * scheme.slot_points),
        slots_("flow::slots", scheme.faces.slots * slot_size_),
        mail_("flow::entropy_mail", scheme.faces.mailboxes),
        face_values_(backend, messages(slots_, slot_size_, scheme.faces.mirrors),
                     messages(slots_, slot_size_, scheme.faces.shared)),
        face_fluxes_(backend, messages(slots_, slot_size_, scheme.faces.shared),
                     messages(slots_, slot_size_, scheme.faces.mirrors)),
        entropies_(backend, messages(mail_, 1, scheme.faces.mail_sent), messages(mail_, 1, scheme.faces.mail_received)),
        fault_("flow::fault", 1) {
    std::int64_t size = 0;
    for (const Block& block : scheme.blocks) {
      blocks_.emplace_back(scheme, block, size, slots_.data(), mail_.data(), *backend.tuner);
      // Each block starts on a cache line.
      size += (std::int64_t{block.count} * block.reference.point_count() * (Dim + 2) + 31) / 32 * 32;
      has_halo_ = has_halo_ || block.interior_count < block.count;
    }
    for (int index = 0; index < flow_.tableau.registers; ++index) registers_.emplace_back("flow::register", size);
    if (flow_.source) {
      source_ = DeviceArray<Real>("flow::source", size);
      source_code_ = device_.keep("flow::source_code", flow_.source->code);
    }
    choose_kernels(backend);
    if (on_gpu && steps_can_be_recorded()) replay_.emplace();
  }

  void initialise() override {
    const auto code = to_device(space_, "flow::initial_code", flow_.initial.code);
    Kokkos::deep_copy(space_, fault_, FaultFlag::clear);

    for (const auto& block : blocks_) block.initialise(code.data(), current(), {fault_.data(), 0, 0, 0});
    fill_slots(FilterPass::AfterStep);
    space_.fence();
  }

  BlockValues solution() override {
    BlockValues values;
    for (const auto& block : blocks_) values.push_back(block.download(registers_[0]));
    return values;
  }

  void set_solution(const BlockValues& values, bool left_by_a_step) override {
    auto own = values.begin();
    for (const auto& block : blocks_) {
      block.set(current(), {own->begin(), own->end()});
      ++own;
    }
    fill_slots(left_by_a_step ? FilterPass::AfterRestart : FilterPass::AfterStep);
  }

  void step(double time, double dt, int step_label) override {
    boundaries_in_slots_ = false;
    const auto launches = [&](unsigned long long* fault, int label) {
      int index = 0;
      for (const Stage& stage : flow_.tableau.stages) {
        const bool is_last = &stage == &flow_.tableau.stages.back();
        take_stage(tables_of(stage, dt), time + stage.time * dt, {fault, label, index++, 0, is_last},
                   is_last ? FilterPass::AfterStep : FilterPass::WithinStep);
      }
    };
    if (replay_) return replay_->step(dt, fault_.data(), step_label, launches);
    launches(fault_.data(), step_label);
  }

  double step_error(const StepControl& control) override {
    ErrorKernel<Real> kernel{current(), {}, {}, registers_[flow_.tableau.result].data(), control};
    for (std::size_t term = 0; term < flow_.tableau.error.size(); ++term) {
      kernel.stages[term] = registers_[flow_.tableau.error[term].source].data();
      kernel.weights[term] = flow_.tableau.error[term].weight;
    }
    settle();
    double sum = 0;
    const Range all(space_, 0, static_cast<std::int64_t>(registers_[0].size()));
    if (control.max_norm) {
      Kokkos::parallel_reduce("flow::step_error", all, kernel, Kokkos::Max<double>(sum));
    } else {
      Kokkos::parallel_reduce("flow::step_error", all, kernel, sum);
    }
    return sum;
  }

  void accept_step() override { std::swap(registers_[0], registers_[flow_.tableau.result]); }

  void reject_step() override {
    Kokkos::deep_copy(space_, fault_, FaultFlag::clear);
    fill_slots(FilterPass::AfterRestart);
  }

  double stiffness() override {
    settle();
    double greatest = 0;
    for (const auto& block : blocks_) greatest = std::max(greatest, block.stiffness(current()));
    return greatest;
  }

  std::optional<Fault> first_fault() override {
    settle();
    unsigned long long flag = 0;
    Kokkos::deep_copy(space_, HostSpan<unsigned long long>(&flag, 1), fault_);
    space_.fence();
    if (flag == FaultFlag::clear) return std::nullopt;
    return Fault{FaultFlag::step_of(flag), FaultFlag::element_of(flag), FaultFlag::was_finite(flag)};
  }

  double take_filtered_count() override {
    double count = 0;
    for (const auto& block : blocks_) count += block.take_filtered_count();
    return count;
  }

  std::vector<double> squared_residuals(double time) override {
    // Over a step this long, the change is not lost in the rounding of the solution.
    const double length = 1e6 * std::max(flow_.end, flow_.dt.value_or(1));
    take_stage(tables_of({0, 1, 1, 0, {}}, length), time, {nullptr, 0, 0, 0}, FilterPass::AfterRestart);
    std::vector<double> sums(Dim + 3);
    for (const auto& block : blocks_) block.add_difference(current(), registers_[1].data(), sums);
    for (int v = 0; v < Dim + 2; ++v) sums[v] /= length * length;
    fill_slots(FilterPass::AfterRestart);
    return sums;
  }

  std::unique_ptr<Surveyor> surveyor() override {
    FieldView<Real> view{flow_.physics, {}, [this](double time, bool for_gradient) {
                           settle();
                           if (for_gradient && !std::exchange(boundaries_in_slots_, true)) {
                             for (const auto& block : blocks_) block.boundaries().apply(space_, time, false);
                           }
                           return current();
                         }};
    for (const auto& block : blocks_) view.blocks.push_back(block.view());
    return std::make_unique<DeviceSurveyor<Real, Dim>>(view);
  }

 private:
  static std::vector<Message> messages(const DeviceArray<Real>& array, std::size_t each,
                                       const std::vector<SlotRange>& ranges) {
    std::vector<Message> result;
    result.reserve(ranges.size());
    for (const SlotRange& range : ranges)
      result.emplace_back(range.rank, array, range.first * each, range.count * each);
    return result;
  }

  /// This comes before there is a solution to spoil. The trial steps by nothing from a state of ones.
  void choose_kernels(const Backend& backend) {
    for (auto& block : blocks_) {
      if (!block.block().fused) {
        for (const auto& array : {registers_[0], registers_[1], slots_}) Kokkos::deep_copy(space_, array, 1);
      }
      block.choose_kernels(tables_of({0, 1, 0, 0, {}}, 0), {nullptr, 0, 0, 0}, backend);
    }
    for (const auto& array : registers_) Kokkos::deep_copy(space_, array, 0);
  }

  bool steps_can_be_recorded() const {
    const auto is_steady = [](const Boundary& boundary) { return !boundary.values.reads_inputs_from(InputTime); };
    return !has_halo_ && !flow_.control && !flow_.source &&
           std::all_of(flow_.boundaries.begin(), flow_.boundaries.end(), is_steady) &&
           std::all_of(blocks_.begin(), blocks_.end(), [](const auto& block) { return block.can_be_recorded(); });
  }

  /// Makes all that a step leaves besides the solution, by an update of no length.
  void fill_slots(FilterPass pass) {
    boundaries_in_slots_ = false;
    settle();
    Kokkos::deep_copy(space_, slots_, 0);
    Kokkos::deep_copy(space_, mail_, HUGE_VALF);
    for (const auto& block : blocks_) block.forget_entropy_bounds();
    update(tables_of({0, 0, 0, 0, {}}, 0), {fault_.data(), 0, 0, 0}, pass);
    settle();
  }

  void take_stage(const StageTables<Real>& tables, double time, const FaultFlag& fault, FilterPass pass) {
    for (const auto& block : blocks_) {
      block.boundaries().apply(space_, time, true);
      if (flow_.source) block.find_source(source_code_, time, tables.input, source_.data());
    }
    compute_fluxes(tables);
    for (const auto& block : blocks_) block.gather_entropy_bounds();
    update(tables, fault, pass);
  }

  int interior(const Block& block) const { return flow_.overlap ? block.interior_count : 0; }

  /// Each stage has two exchanges to hide. Face values left during the last update, which has hidden most of their
  /// time, so the larger part of the interior is kept for the fluxes.
  void compute_fluxes(const StageTables<Real>& stage) {
    const auto early = [&](const Block& block) { return has_halo_ ? interior(block) / 4 : 0; };
    for (const auto& each : blocks_) each.compute_fluxes(stage, {0, early(each.block())});
    settle();
    for (const auto& each : blocks_) each.compute_fluxes(stage, {interior(each.block()), each.block().count});
    face_fluxes_.start(space_);
    for (const auto& each : blocks_) each.compute_fluxes(stage, {early(each.block()), interior(each.block())});
    face_fluxes_.finish(space_);
  }

  void update(const StageTables<Real>& stage, const FaultFlag& fault, FilterPass pass) {
    for (const auto& each : blocks_) each.update(stage, fault, {interior(each.block()), each.block().count}, pass);
    face_values_.start(space_);
    if (flow_.filter) entropies_.start(space_);
    for (const auto& each : blocks_) each.update(stage, fault, {0, interior(each.block())}, pass);
  }

  void settle() {
    if (face_values_.started()) face_values_.finish(space_);
    if (entropies_.started()) entropies_.finish(space_);
  }

  StageTables<Real> tables_of(const Stage& stage, double dt) const {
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
    return tables;
  }

  Real* current() const { return registers_[0].data(); }

  ExecutionSpace space_;
  const Case& flow_;
  std::size_t slot_size_;
  DeviceArray<Real> slots_;
  DeviceArray<Real> mail_;
  NeighbourExchange face_values_;
  NeighbourExchange face_fluxes_;
  NeighbourExchange entropies_;
  DeviceArray<unsigned long long> fault_;

  std::list<DeviceBlock<Real, Dim>> blocks_;
  bool has_halo_ = false;
  bool boundaries_in_slots_ = false;  ///< For the monitors, since the last step.
  std::vector<DeviceArray<Real>> registers_;
  DeviceArray<Real> source_;
  DeviceTables device_;
  const Instruction* source_code_ = nullptr;
  std::optional<StepReplay> replay_;
};

}  // namespace yoke::flow
