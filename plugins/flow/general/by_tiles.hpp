#pragma once

#include "general/operators.hpp"
#include "general/tile_product.hpp"
#include "kernels/stage_kernels.hpp"
#include "kernels/team_launch.hpp"

namespace yoke::flow {

struct TileShape {
  int elements;  ///< A power of 2.
  int threads;

  /// Rows this far apart put four rows of four elements in different banks.
  KOKKOS_FORCEINLINE_FUNCTION int stride(int variables) const { return (variables * elements + 3) / 8 * 8 + 4; }
};

/// Half of a stage for a tile of elements, whose sheet is in the team's shared memory.
template <class Real, int Dim, class Riemann, bool Updates>
struct TileKernel {
  GeneralStage<Real, Dim, Riemann> stage;
  PiecewiseMatrix<Real> matrices[operator_count];
  TileShape tile;
  ElementRange range;

  KOKKOS_FORCEINLINE_FUNCTION static int sheet_bytes(const SheetLayout& rows, const TileShape& tile) {
    return static_cast<int>(sizeof(Real)) * ((Updates ? rows.fluxes : rows.rows) * tile.stride(Dim + 2) + 8);
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
#ifdef __CUDA_ARCH__
    extern __shared__ double team_memory[];
#else
    double* team_memory = nullptr;
#endif
    const Driver driver{*this, team, reinterpret_cast<Real*>(team_memory)};
    if constexpr (Updates) {
      stage.update(driver);
    } else {
      stage.compute_fluxes(driver);
    }
  }

 private:
  struct Driver {
    const TileKernel& kernel;
    const Team& team;
    Real* sheet;

    /// Four neighbouring threads take four neighbouring points, which make a sector of global memory.
    template <Phase Which>
    KOKKOS_FORCEINLINE_FUNCTION void run(int rows) const {
      const int elements = kernel.tile.elements;
      const int first = kernel.range.first + team.league_rank() * elements;
      for (int task = team.team_rank(); task < (rows + 3) / 4 * 4 * elements; task += team.team_size()) {
        const int element = task / 4 & (elements - 1);
        const int row = task / (4 * elements) * 4 + task % 4;
        if (row >= rows || first + element >= kernel.range.end) continue;
        kernel.stage.template run<Which>({sheet + element, kernel.tile.stride(Dim + 2), elements}, first + element,
                                         row);
      }
      team.team_barrier();
    }

    KOKKOS_FORCEINLINE_FUNCTION void apply(Operator which, int from, int to) const {
      const int stride = kernel.tile.stride(Dim + 2);
      multiply_tile<Dim + 2>(team, kernel.matrices[static_cast<int>(which)], sheet + from * stride, sheet + to * stride,
                             kernel.tile.elements, stride);
      team.team_barrier();
    }
  };
};

/// Runs a stage as two kernels, like the fused ones, but with dense operators. It is for a GPU.
template <class Real, int Dim, class Riemann>
class ByTiles final : public StageKernels<Real> {
 public:
  static bool fits(const Block& block, bool viscous) {
    return !tile_shapes<false>(SheetLayout(block.reference, viscous, false)).empty();
  }

  /// Tunes itself on the trial.
  ByTiles(const StageArguments<Real>& trial, const Block& block, const Backend& backend)
      : rows_(block.reference, trial.physics.viscous, false) {
    for (int which = 0; which < operator_count; ++which) {
      if (const Matrix* matrix = matrix_of(static_cast<Operator>(which), block.reference, trial.physics.viscous)) {
        entries_[which] = to_device(trial.space, "flow::operator", PiecewiseMatrix<Real>::arrange(*matrix));
        matrices_[which] = {entries_[which].data(), matrix->rows, matrix->columns};
      }
    }
    flux_tile_ = tune<false>(trial, block, *backend.tuner);
    update_tile_ = tune<true>(trial, block, *backend.tuner);
  }

  void compute_fluxes(const StageArguments<Real>& with, const ElementRange& range) const override {
    launch<false>(with, range, flux_tile_);
  }
  void update(const StageArguments<Real>& with, const ElementRange& range) const override {
    launch<true>(with, range, update_tile_);
  }

 private:
  static constexpr int most_threads = 256;
  static constexpr int most_sheet_bytes = 46000;
  static_assert(most_sheet_bytes <= max_team_bytes);

  template <bool Updates>
  static std::vector<TileShape> tile_shapes(const SheetLayout& rows) {
    std::vector<TileShape> shapes;
    for (int elements = 32; elements >= 2 && shapes.size() < 12; elements /= 2) {
      if (TileKernel<Real, Dim, Riemann, Updates>::sheet_bytes(rows, {elements, 0}) > most_sheet_bytes) continue;
      for (const int threads : {96, 128, 160, most_threads}) shapes.push_back({elements, threads});
    }
    return shapes;
  }

  template <bool Updates>
  TileShape tune(const StageArguments<Real>& trial, const Block& block, Tuner& tuner) const {
    const std::vector<TileShape> shapes = tile_shapes<Updates>(rows_);
    TuningTask task{std::string("flow ") + info(block.shape).name + (Updates ? " update tile" : " flux tile"),
                    describe_work(trial, block, block.count),
                    {}};
    for (const TileShape& tile : shapes) {
      task.candidates.push_back(
          {std::to_string(tile.elements) + " elements, " + std::to_string(tile.threads) + " threads", [&] {
             launch<Updates>(trial, {0, block.count}, tile);
           }});
    }
    return shapes[tuner.choose(task)];
  }

  template <bool Updates>
  void launch(const StageArguments<Real>& with, const ElementRange& range, const TileShape& tile) const {
    TileKernel<Real, Dim, Riemann, Updates> kernel{
        {with.mesh, with.stage, Physics<Real, Riemann>(with.physics), rows_, with.physics.viscous, with.fault},
        {},
        tile,
        range};
    std::copy_n(matrices_, operator_count, kernel.matrices);
    const int teams = (range.end - range.first + tile.elements - 1) / tile.elements;
    launch_teams<most_threads, Updates ? 4 : 2>(Updates ? "flow::update_tile" : "flow::flux_tile", with.space,
                                                {teams, tile.threads, kernel.sheet_bytes(rows_, tile)}, kernel);
  }

  SheetLayout rows_;
  DeviceArray<Real> entries_[operator_count];
  PiecewiseMatrix<Real> matrices_[operator_count] = {};
  TileShape flux_tile_{};
  TileShape update_tile_{};
};

}  // namespace yoke::flow
