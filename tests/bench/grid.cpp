// A seven-point stencil and a D3Q19 step, written plainly with the grid library, beside a plain copy. On the host, the
// stencil and launch_2d are also set beside loops written by hand. YOKE_BENCH_CELLS is the cells along each axis.
#include <cstdio>
#include <cstdlib>
#include <yoke/grid/halo.hpp>

#include "bench.hpp"
#include "timing.hpp"

namespace yoke::bench {

using Field = grid::Field<3>;

/// Along an axis. The rest, the six faces and the twelve edges of a cube, in that order.
KOKKOS_FORCEINLINE_FUNCTION constexpr int velocity(int q, int axis) {
  if (q < 7) return q > 0 && (q - 1) / 2 == axis ? 1 - 2 * (q % 2) : 0;
  const int still = (q - 7) / 4;
  return axis == still ? 0 : 1 - 2 * ((q - 7) >> ((axis + 2 - still) % 3) & 1);
}

struct Stencil {
  Field u, next;

  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    next(i, j, k) = 0.4 * u(i, j, k) + 0.1 * (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) +
                                              u(i, j, k - 1) + u(i, j, k + 1));
  }
};

struct StreamAndCollide {
  Field u, next;

  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    double f[19], rho = 0, vx = 0, vy = 0, vz = 0;
    for (int q = 0; q < 19; ++q) {
      f[q] = u(i - velocity(q, 0), j - velocity(q, 1), k - velocity(q, 2), q);
      rho += f[q], vx += velocity(q, 0) * f[q], vy += velocity(q, 1) * f[q], vz += velocity(q, 2) * f[q];
    }
    vx /= rho, vy /= rho, vz /= rho;
    for (int q = 0; q < 19; ++q) {
      const double along = velocity(q, 0) * vx + velocity(q, 1) * vy + velocity(q, 2) * vz;
      const double weight = q == 0 ? 1.0 / 3 : q < 7 ? 1.0 / 18 : 1.0 / 36;
      next(i, j, k, q) =
          f[q] +
          1.5 * (weight * rho * (1 + 3 * along + 4.5 * along * along - 1.5 * (vx * vx + vy * vy + vz * vz)) - f[q]);
    }
  }
};

/// Of a step in a periodic box, with its ghost cells.
template <class Step>
double seconds_of_step(const Backend& backend, int cells, int components, const grid::HaloOptions& options) {
  grid::Grid<3> box({3, {cells, cells, cells}, {0, 0, 0}, {1, 1, 1}, {true, true, true}}, backend.ranks);
  Field u(box, "u", components, 1), next(box, "next", components, 1);
  grid::Halo halo(box, u, options);
  box.set_up(backend);
  Kokkos::deep_copy(execution_space(), u.flat(), 1);
  return median_seconds(9, [&] {
    halo.overlap("bench::step", u, Step{u, next});
    std::swap(u, next);
  });
}

/// The same stencil, with its periodic ghost cells.
double seconds_of_stencil_by_hand(int cells) {
  const std::int64_t n = cells, y = n + 2, z = y * y;
  std::vector<double> first(y * z, 1), second(y * z);
  double *u = first.data(), *next = second.data();
  return median_seconds(9, [&] {
#pragma omp parallel for
    for (std::int64_t a = 1; a <= n; ++a) {
      for (const auto& [across, slow, fast] : {std::array<std::int64_t, 3>{1, z, y}, {y, z, 1}, {z, y, 1}}) {
        for (std::int64_t at = a * slow + fast; at <= a * slow + n * fast; at += fast)
          u[at] = u[at + n * across], u[at + (n + 1) * across] = u[at + across];
      }
    }
#pragma omp parallel for collapse(2)
    for (std::int64_t k = 1; k <= n; ++k) {
      for (std::int64_t j = 1; j <= n; ++j) {
        for (std::int64_t at = k * z + j * y + 1; at <= k * z + j * y + n; ++at)
          next[at] = 0.4 * u[at] + 0.1 * (u[at - 1] + u[at + 1] + u[at - y] + u[at + y] + u[at - z] + u[at + z]);
      }
    }
    std::swap(u, next);
  });
}

struct Scale2d {
  double* values;
  int columns;

  KOKKOS_FUNCTION void operator()(int column, int row) const { values[std::int64_t{row} * columns + column] *= 1.0001; }
};

void compare_launch_2d() {
  constexpr int side = 4096;
  std::vector<double> values(std::size_t{side} * side, 1);
  const Scale2d body{values.data(), side};
  const double launched = median_seconds(9, [&] {
    launch_2d("bench::scale", execution_space(), side, side, {128, 1}, body);
  });
  const double by_hand = median_seconds(9, [&] {
#pragma omp parallel for
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) body(column, row);
    }
  });
  std::printf("launch_2d takes %.2f times as long as a loop over rows\n", launched / by_hand);
}

double copy_bandwidth() {
  const DeviceArray<double> from("bench::from", 1 << 27), to("bench::to", 1 << 27);
  Kokkos::deep_copy(execution_space(), from, M_PI);
  return 2.0 * static_cast<double>(from.size() * sizeof(double)) /
         median_seconds(9, [&] { Kokkos::deep_copy(execution_space(), to, from); });
}

void run(const Backend& backend) {
  const char* const given = std::getenv("YOKE_BENCH_CELLS");
  const int cells = given != nullptr ? std::atoi(given) : on_gpu ? 512 : 256;
  const double copy = copy_bandwidth();
  std::printf("%d^3 cells in double; a copy moves %.0f GB/s\n", cells, copy / 1e9);
  const auto report = [&](const char* name, int components, grid::HaloOptions options, const auto& seconds_of) {
    const double alone = seconds_of(backend, cells, components, options);
    options.always_send = true;
    const double sent = seconds_of(backend, cells, components, options);
    std::printf("%-8s %8.3f ms, %3.0f%% of the copy's bandwidth; through MPI it keeps %3.0f%% of its speed\n", name,
                1e3 * alone, 100.0 * 2 * sizeof(double) * components * std::pow(cells, 3) / alone / copy,
                100 * alone / sent);
  };
  report("stencil", 1, {}, seconds_of_step<Stencil>);
  std::vector<grid::Index> velocities(19);
  for (int q = 0; q < 19; ++q) velocities[q] = {velocity(q, 0), velocity(q, 1), velocity(q, 2)};
  report("D3Q19", 19, grid::streaming_halo(velocities), seconds_of_step<StreamAndCollide>);
  if (on_gpu) return;
  // A shared host's speed wanders, so the two take turns and the best of each counts.
  double library = HUGE_VAL, by_hand = HUGE_VAL;
  for (int turn = 0; turn < 5; ++turn) {
    library = std::min(library, seconds_of_step<Stencil>(backend, cells, 1, {}));
    by_hand = std::min(by_hand, seconds_of_stencil_by_hand(cells));
  }
  std::printf("the stencil takes %.2f times as long as a loop written by hand (%.1f ms)\n", library / by_hand,
              1e3 * by_hand);
  compare_launch_2d();
}

}  // namespace yoke::bench
