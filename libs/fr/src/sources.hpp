#pragma once

#include "forcing.hpp"

namespace yoke::fr {

/// A rank's source, forcing and plane of eddies. Each takes the cheapest way: terms that the stage works out, a
/// register that is filled once, or one that a kernel fills for each stage.
template <class Real>
class Sources {
 public:
  Sources(const Discretisation& scheme, const Blocks<Real>& blocks, const Backend& backend)
      : settings_(scheme.settings),
        blocks_(blocks),
        reads_time_(settings_.source && settings_.source->reads_input(InputTime)),
        reads_state_(settings_.source && settings_.source->reads_inputs_from(InputState)) {
    std::vector<SourceTerm<Real>> terms;
    if (settings_.forcing) terms = Forcing<Real>::terms_for(settings_);
    if (needs_source_register(settings_)) register_ = DeviceArray<Real>("fr::source", scheme.register_size);
    if (const auto own = settings_.source ? as_terms(*settings_.source) : std::nullopt) {
      for (const auto& [coefficient, variable, factors] : *own)
        terms.push_back({static_cast<Real>(coefficient), variable, factors});
    } else if (settings_.source) {
      code_ = to_device(execution_space(), "fr::source_code", settings_.source->code);
    }
    terms_ = to_device(execution_space(), "fr::source_terms", terms);
    if (settings_.forcing) forcing_.emplace(settings_, blocks, terms_.data(), backend);
  }

  std::optional<Forcing<Real>>& forcing() { return forcing_; }

  bool depends_on_time() const { return has_plane() || reads_time_; }

  void attach_to(StageTables<Real>& stage) const {
    stage.source = register_.size() > 0 ? register_.data() : nullptr;
    stage.source_terms = terms_.data();
    stage.source_term_count = static_cast<int>(terms_.size());
  }

  /// Fills the register for a stage.
  void prepare(double time, const Real* solution) {
    const bool has_code = code_.size() > 0;
    const bool evaluates = has_code && !holds_source_at(time);
    for (const auto& block : blocks_) {
      if (evaluates) block->find_source(code_.data(), time, solution, register_.data());
      if (has_plane()) block->stir_in_eddies(time, solution, register_.data(), has_code);
    }
    filled_at_ = time;
  }

 private:
  bool has_plane() const { return settings_.turbulence && settings_.turbulence->plane; }

  /// Stages often share a time: RK4 has only two new ones in a step.
  bool holds_source_at(double time) const {
    if (!filled_at_ || has_plane() || reads_state_) return false;
    return *filled_at_ == time || !reads_time_;
  }

  const SchemeSettings& settings_;
  const Blocks<Real>& blocks_;
  bool reads_time_;
  bool reads_state_;
  DeviceArray<Real> register_;
  DeviceArray<Instruction> code_;
  DeviceArray<SourceTerm<Real>> terms_;
  std::optional<Forcing<Real>> forcing_;
  std::optional<double> filled_at_;
};

}  // namespace yoke::fr
