// Whether `share: auto` picks the faster way, its sample included. Run it on two ranks or more.
#include <cstdio>
#include <yoke/two_stages.hpp>

#include "bench.hpp"
#include "timing.hpp"

namespace yoke::bench {
namespace {

constexpr std::int64_t items = 512;
constexpr std::int64_t item_size = on_gpu ? 65536 : 4096;
constexpr int batches = 8;

void iterate(const DeviceArray<double>& from, const DeviceArray<double>& to, std::int64_t first, std::int64_t end,
             int work) {
  Kokkos::parallel_for(
      "bench::iterate", Range(execution_space(), first * item_size, end * item_size), KOKKOS_LAMBDA(std::int64_t i) {
        double x = from(i) + 0.3;
        for (int step = 0; step < work; ++step) x = 3.7 * x * (1 - x);
        to(i) = x;
      });
}

}  // namespace

void run(const Backend& backend) {
  const DeviceArray<double> input("bench::input", items * item_size);
  const DeviceArray<double> middle("bench::middle", items * item_size);
  const DeviceArray<double> output("bench::output", items * item_size);
  const int scale = on_gpu ? 100 : 1;
  if (backend.ranks.is_root())
    std::printf("first stage  recompute s  exchange s   auto s  auto took  over the better\n");
  for (const int first_work : {0, on_gpu ? 120 * scale : 100}) {
    std::vector<double> seconds;
    Share chosen = Share::Auto;
    for (const Share share : {Share::Recompute, Share::Exchange, Share::Auto}) {
      constexpr int repeats = 3;
      std::vector<TwoStages> fresh;
      for (int made = 0; made <= repeats; ++made)
        fresh.emplace_back(backend, DeviceSpan(middle, 0, middle.size()), items, share);
      auto stages = fresh.begin();
      backend.ranks.barrier();
      seconds.push_back(backend.ranks.max(median_seconds(repeats, [&] {
        for (int batch = 0; batch < batches; ++batch) {
          stages->run([&](std::int64_t first, std::int64_t end) { iterate(input, middle, first, end, first_work); },
                      [&](std::int64_t first, std::int64_t end) { iterate(middle, output, first, end, 20 * scale); });
        }
        execution_space().fence();
        backend.ranks.barrier();
        chosen = (stages++)->share();
      })));
    }
    if (!backend.ranks.is_root()) continue;
    std::printf("%-11s %12.3f %11.3f %8.3f  %-9s %+15.1f%%\n", first_work == 0 ? "cheap" : "costly", seconds[0],
                seconds[1], seconds[2], name_of(chosen).c_str(),
                100 * (seconds[2] / std::min(seconds[0], seconds[1]) - 1));
  }
}

}  // namespace yoke::bench
