#pragma once

#include <yoke/fr/general/operators.hpp>
#include <yoke/fr/general/tile_product.hpp>
#include <yoke/fr/kernels/stage_kernels.hpp>
#include <yoke/fr/kernels/team_launch.hpp>

namespace yoke::fr {

struct TileShape {
  int elements;  ///< A power of 2.
  int threads;

  /// Rows this far apart put four rows of four elements in different banks.
  KOKKOS_FORCEINLINE_FUNCTION int stride(int variables) const { return (variables * elements + 3) / 8 * 8 + 4; }
};

/// Half of a stage for a tile of elements, whose workspace is in the team's shared memory.
template <class Pde, bool Updates, bool Subgrid = false>
struct TileKernel {
  using Real = typename Pde::Real;

  GeneralStage<Pde> stage;
  PiecewiseMatrix<Real> matrices[product_count];
  TileShape tile;
  ElementRange range;

  KOKKOS_FORCEINLINE_FUNCTION static int workspace_bytes(const WorkspaceLayout& rows, const TileShape& tile) {
    return static_cast<int>(sizeof(Real)) * ((Updates ? rows.fluxes : rows.rows) * tile.stride(Pde::stored) + 8);
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    const Driver driver{*this, team, dynamic_team_memory<Real>()};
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
    Real* workspace;

    /// Four neighbouring threads take four neighbouring points, which make a sector of global memory.
    template <Phase Which>
    KOKKOS_FORCEINLINE_FUNCTION void run(int rows) const {
      const int elements = kernel.tile.elements;
      const int first = kernel.range.first + team.league_rank() * elements;
      for (int task = team.team_rank(); task < (rows + 3) / 4 * 4 * elements; task += team.team_size()) {
        const int element = task / 4 & (elements - 1);
        const int row = task / (4 * elements) * 4 + task % 4;
        if (row >= rows || first + element >= kernel.range.end) continue;
        kernel.stage.template run<Which, Subgrid>({workspace + element, kernel.tile.stride(Pde::stored), elements},
                                                  first + element, row);
      }
      team.team_barrier();
    }

    KOKKOS_FORCEINLINE_FUNCTION void apply(Product which, int from, int to) const {
      const int stride = kernel.tile.stride(Pde::stored);
      multiply_tile<Pde::stored>(team, kernel.matrices[static_cast<int>(which)], workspace + from * stride,
                                 workspace + to * stride, kernel.tile.elements, stride);
      team.team_barrier();
    }
  };
};

/// Runs a stage as two kernels, like the fused ones, but with dense operators. It is for a GPU.
template <class Pde>
class ByTiles final : public StageKernels<typename Pde::Real> {
 public:
  using Real = typename Pde::Real;

  static bool fits(const Block& block) {
    return !tile_shapes<false>(WorkspaceLayout(block.reference, Pde::diffuses, false)).empty();
  }

  /// Tunes itself on the trial.
  ByTiles(const Pde& pde, const StageArguments<Real>& trial, const Block& block, const Backend& backend)
      : pde_(pde), rows_(block.reference, Pde::diffuses, false) {
    for (int which = 0; which < product_count; ++which) {
      if (const Matrix* matrix = matrix_of(static_cast<Product>(which), block.reference, Pde::diffuses)) {
        entries_[which] = to_device(trial.space, "fr::operator", PiecewiseMatrix<Real>::arrange(*matrix));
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
  static constexpr int max_threads = 256;
  static constexpr int max_workspace_bytes = 46000;
  static_assert(max_workspace_bytes <= max_team_bytes);

  template <bool Updates>
  static std::vector<TileShape> tile_shapes(const WorkspaceLayout& rows) {
    std::vector<TileShape> shapes;
    for (int elements = 32; elements >= 2 && shapes.size() < 12; elements /= 2) {
      if (TileKernel<Pde, Updates>::workspace_bytes(rows, {elements, 0}) > max_workspace_bytes) continue;
      for (const int threads : {96, 128, 160, max_threads}) shapes.push_back({elements, threads});
    }
    return shapes;
  }

  template <bool Updates>
  TileShape tune(const StageArguments<Real>& trial, const Block& block, Tuner& tuner) const {
    const std::vector<TileShape> shapes = tile_shapes<Updates>(rows_);
    TuningTask task{tuning_name(trial.scheme, block) + (Updates ? "update tile" : "flux tile"),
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

  template <bool Updates, bool Subgrid = false>
  void launch(const StageArguments<Real>& with, const ElementRange& range, const TileShape& tile) const {
    if constexpr (Pde::gives_eddy_viscosity && !Updates && !Subgrid) {
      if (with.scheme.settings.subgrid) return launch<Updates, true>(with, range, tile);
    }
    TileKernel<Pde, Updates, Subgrid> kernel{GeneralStage<Pde>::of(pde_, with, rows_), {}, tile, range};
    std::copy_n(matrices_, product_count, kernel.matrices);
    const int teams = (range.end - range.first + tile.elements - 1) / tile.elements;
    launch_teams<max_threads, Updates ? 4 : 2>(Updates ? "fr::update_tile" : "fr::flux_tile", with.space,
                                               {teams, tile.threads, kernel.workspace_bytes(rows_, tile)}, kernel);
  }

  Pde pde_;
  WorkspaceLayout rows_;
  DeviceArray<Real> entries_[product_count];
  PiecewiseMatrix<Real> matrices_[product_count] = {};
  TileShape flux_tile_{};
  TileShape update_tile_{};
};

}  // namespace yoke::fr
