#pragma once

#include <yoke/launch.hpp>

#include "general/operators.hpp"
#include "kernels/stage_kernels.hpp"

namespace yoke::flow {

template <class Real, int Dim, class Riemann, Phase Which>
struct PhaseKernel {
  GeneralStage<Real, Dim, Riemann> stage;
  Real* sheet;
  ElementRange batch;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(int column, int row) const {
    const int count = batch.end - batch.first;
    stage.template run<Which>({sheet + column, (Dim + 2) * count, count}, batch.first + column, row);
  }
};

/// Runs a stage as one kernel for each phase, and one constant-matrix product for each operator.
template <class Real, int Dim, class Riemann>
class ByOperators final : public StageKernels<Real> {
 public:
  /// Tunes itself on the trial.
  ByOperators(const StageArguments<Real>& trial, const Block& block, const Backend& backend)
      : rows_(block.reference, trial.physics.viscous, true),
        batch_(batch_elements(block, trial.physics.viscous, on_gpu)),
        sheet_("flow::sheet", sheet_entries(block, trial.physics.viscous, on_gpu)),
        name_(std::string("flow ") + info(block.shape).name + ' ') {
    std::vector<NamedMatrix> matrices;
    for (int which = 0; which < operator_count; ++which) {
      if (const Matrix* matrix = matrix_of(static_cast<Operator>(which), block.reference, trial.physics.viscous)) {
        place_of_[which] = matrices.size();
        matrices.push_back({name_ + operator_names[which], *matrix});
      }
    }
    products_ = make_products<Real>(backend, matrices, std::int64_t{Dim + 2} * batch_);
    const std::string shape = describe_work(trial, block, batch_);
    const GeneralStage<Real, Dim, Riemann> stage = general_stage(trial);
    const TuningDriver tuning{{*this, trial.space, stage, {0, batch_}}, *backend.tuner, shape, blocks_};
    stage.compute_fluxes(tuning);
    stage.update(tuning);
  }

  void compute_fluxes(const StageArguments<Real>& with, const ElementRange& range) const override {
    for_each_batch(with, range, [](const Driver& driver) { driver.stage.compute_fluxes(driver); });
  }

  void update(const StageArguments<Real>& with, const ElementRange& range) const override {
    for_each_batch(with, range, [](const Driver& driver) { driver.stage.update(driver); });
  }

  bool can_be_recorded() const override { return false; }

 private:
  static constexpr const char* labels[phase_count] = {"flow::load",      "flow::jump",        "flow::transform",
                                                      "flow::face_flux", "flow::volume_flux", "flow::store",
                                                      "flow::collect",   "flow::add_fluxes",  "flow::publish"};

  struct Driver {
    const ByOperators& owner;
    const ExecutionSpace& space;
    const GeneralStage<Real, Dim, Riemann>& stage;
    ElementRange batch;

    template <Phase Which>
    void run(int rows, BlockShape block) const {
      launch_2d(labels[static_cast<int>(Which)], space, batch.end - batch.first, rows, block,
                PhaseKernel<Real, Dim, Riemann, Which>{stage, owner.sheet_.data(), batch});
    }

    template <Phase Which>
    void run(int rows) const {
      run<Which>(rows, owner.blocks_[static_cast<int>(Which)]);
    }

    void apply(Operator which, int from, int to) const {
      const std::int64_t width = std::int64_t{Dim + 2} * (batch.end - batch.first);
      owner.products_[owner.place_of_[static_cast<int>(which)]](owner.sheet_.data() + from * width,
                                                                owner.sheet_.data() + to * width, width);
    }
  };

  /// Goes through a stage, and picks each phase's block.
  struct TuningDriver {
    Driver driver;
    Tuner& tuner;
    const std::string& shape;
    BlockShape* blocks;

    template <Phase Which>
    void run(int rows) const {
      const std::string label = labels[static_cast<int>(Which)];
      blocks[static_cast<int>(Which)] =
          choose_block_2d(tuner, driver.owner.name_ + label.substr(label.rfind(':') + 1), shape,
                          [&](BlockShape block) { driver.template run<Which>(rows, block); });
    }

    void apply(Operator /*which*/, int /*from*/, int /*to*/) const {}
  };

  GeneralStage<Real, Dim, Riemann> general_stage(const StageArguments<Real>& with) const {
    return {with.mesh, with.stage, Physics<Real, Riemann>(with.physics), rows_, with.physics.viscous, with.fault};
  }

  template <class Work>
  void for_each_batch(const StageArguments<Real>& with, const ElementRange& range, const Work& work) const {
    const GeneralStage<Real, Dim, Riemann> stage = general_stage(with);
    for (int first = range.first; first < range.end; first += batch_) {
      work(Driver{*this, with.space, stage, {first, std::min(first + batch_, range.end)}});
    }
  }

  SheetLayout rows_;
  int batch_;
  DeviceArray<Real> sheet_;
  std::string name_;
  std::vector<MatrixProduct<Real>> products_;
  std::size_t place_of_[operator_count] = {};
  BlockShape blocks_[phase_count] = {};
};

}  // namespace yoke::flow
