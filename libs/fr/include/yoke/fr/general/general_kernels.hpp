#pragma once

#include <yoke/fr/general/by_operators.hpp>
#include <yoke/fr/general/by_tiles.hpp>

namespace yoke::fr {

/// Takes the library's dense product and a middling block, and times nothing.
class Guesses final : public Tuner {
 public:
  const TuningKeys& keys() const override { return keys_; }
  std::size_t choose(const TuningTask& /*task*/) override { return 0; }
  std::string remember(const std::string& /*key*/, const std::function<std::string()>& make) override { return make(); }

 private:
  TuningKeys keys_{0, std::nullopt, BlockShape{32, 4}};
};

template <class Real>
void run_trial(const StageKernels<Real>& driver, const StageArguments<Real>& trial, const Block& block) {
  driver.compute_fluxes(trial, {0, block.count});
  driver.update(trial, {0, block.count});
}

/// The faster of the two drivers. Tuning the one by operators compiles kernels for seconds, so that waits until a trial
/// without tuning shows that it might win.
template <class Pde, class Real>
std::unique_ptr<StageKernels<Real>> faster_driver(const Pde& pde, std::unique_ptr<StageKernels<Real>> tiles,
                                                  const StageArguments<Real>& trial, const Block& block,
                                                  const Backend& backend) {
  constexpr double most_gain_from_tuning = 2.5;
  std::unique_ptr<StageKernels<Real>> operators;
  const auto stage_by = [&](const std::unique_ptr<StageKernels<Real>>& driver) {
    return [&] { run_trial(*driver, trial, block); };
  };
  bool is_tuned = false;
  const auto tune_operators = [&] {
    if (std::exchange(is_tuned, true)) return;
    operators.reset();  // Two workspaces might not fit.
    operators = std::make_unique<ByOperators<Pde>>(pde, trial, block, backend);
  };
  const std::string name = tuning_name(trial.scheme, block) + "stage";
  const std::string work = describe_work(trial, block, block.count);
  const auto prepare = [&] {
    Guesses guesses;
    Backend untuned = backend;
    untuned.tuner = &guesses;
    operators = std::make_unique<ByOperators<Pde>>(pde, trial, block, untuned);
    const std::size_t leader = backend.tuner->choose(
        {name + " before tuning",
         work,
         {{"by operators, at best", stage_by(operators), {}, most_gain_from_tuning}, {"by tiles", stage_by(tiles)}}});
    if (leader == 0 || backend.tuner->is_exhaustive()) tune_operators();
  };
  if (backend.tuner->choose(
          {name, work, {{"by operators", stage_by(operators)}, {"by tiles", stage_by(tiles)}}, prepare}) == 1)
    return tiles;
  tune_operators();
  return operators;
}

template <class Pde, class Real>
std::unique_ptr<StageKernels<Real>> general_kernels(const Pde& pde, const StageArguments<Real>& trial,
                                                    const Block& block, const Backend& backend) {
  std::unique_ptr<StageKernels<Real>> driver;
  if constexpr (on_gpu) {
    // These keys ask for kernels that only the other driver has.
    const TuningKeys& keys = backend.tuner->keys();
    const std::optional<TileLayout> layout = ByTiles<Pde>::layout_for(block, trial.space);
    if (!keys.gimmik_max_nnz && !keys.block_2d && layout) {
      driver = faster_driver<Pde, Real>(pde, std::make_unique<ByTiles<Pde>>(pde, *layout, trial, block, backend), trial,
                                        block, backend);
    }
  }
  if (!driver) driver = std::make_unique<ByOperators<Pde>>(pde, trial, block, backend);
  // A remembered winner has not run yet, and its first run loads its kernels and libraries.
  if constexpr (on_gpu) run_trial(*driver, trial, block);
  return driver;
}

}  // namespace yoke::fr
