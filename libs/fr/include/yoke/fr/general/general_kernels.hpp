#pragma once

#include <yoke/fr/general/by_operators.hpp>
#include <yoke/fr/general/by_tiles.hpp>

namespace yoke::fr {

template <class Pde, class Real>
std::unique_ptr<StageKernels<Real>> general_kernels(const Pde& pde, const StageArguments<Real>& trial,
                                                    const Block& block, const Backend& backend) {
  std::vector<std::unique_ptr<StageKernels<Real>>> drivers;
  TuningTask task{tuning_name(trial.scheme, block) + "stage", describe_work(trial, block, block.count), {}};
  const auto add = [&](const char* name, std::unique_ptr<StageKernels<Real>> driver) {
    task.candidates.push_back({name, [&, own = driver.get()] {
                                 own->compute_fluxes(trial, {0, block.count});
                                 own->update(trial, {0, block.count});
                               }});
    drivers.push_back(std::move(driver));
  };
  add("by operators", std::make_unique<ByOperators<Pde>>(pde, trial, block, backend));
  if constexpr (on_gpu) {
    // These keys ask for kernels that only the other driver has.
    const TuningKeys& keys = backend.tuner->keys();
    const std::optional<TileLayout> layout = ByTiles<Pde>::layout_for(block, trial.space);
    if (!keys.gimmik_max_nnz && !keys.block_2d && layout) {
      add("by tiles", std::make_unique<ByTiles<Pde>>(pde, *layout, trial, block, backend));
    }
  }
  const std::size_t winner = backend.tuner->choose(task);
  // A remembered winner has not run yet, and its first run loads its kernels and libraries.
  if constexpr (on_gpu) task.candidates[winner].run();
  return std::move(drivers[winner]);
}

}  // namespace yoke::fr
