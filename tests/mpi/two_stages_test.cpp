#include <yoke/two_stages.hpp>

#include "support/device_tests.hpp"

namespace yoke::test {

constexpr std::int64_t item_size = 50;

void produce(const DeviceArray<std::int64_t>& values, std::int64_t first, std::int64_t end, int run) {
  Kokkos::parallel_for(
      Range(execution_space(), first * item_size, end * item_size),
      KOKKOS_LAMBDA(std::int64_t i) { values(i) = i + run; });
}

std::int64_t sum_of(const DeviceArray<std::int64_t>& values, std::int64_t first, std::int64_t end) {
  std::int64_t total = 0;
  Kokkos::parallel_reduce(
      Range(execution_space(), first * item_size, end * item_size),
      KOKKOS_LAMBDA(std::int64_t i, std::int64_t & sum) { sum += values(i); }, total);
  return total;
}

TEST(TwoStages, SecondStageSeesEveryItemOnceAndInOrder) {
  const Communicator& ranks = runtime().ranks();
  for (const Share share : {Share::Recompute, Share::Exchange, Share::Auto}) {
    for (const std::int64_t items : {1, 3, 101}) {
      const DeviceArray<std::int64_t> values("values", items * item_size);
      TwoStages stages(runtime().backend(), {values, 0, values.size()}, items, share);
      for (int run = 1; run <= 2; ++run) {
        std::int64_t produced = 0;
        std::int64_t consumed = 0;
        std::int64_t total = 0;
        stages.run(
            [&](std::int64_t first, std::int64_t end) {
              produced += end - first;
              produce(values, first, end, run);
            },
            [&](std::int64_t first, std::int64_t end) {
              EXPECT_EQ(first, std::exchange(consumed, end));
              total += sum_of(values, first, end);
            });
        const std::int64_t count = items * item_size;
        EXPECT_EQ(total, count * (count - 1) / 2 + count * run);
        EXPECT_EQ(ranks.min(static_cast<int>(stages.share())), ranks.max(static_cast<int>(stages.share())));
        if (share == Share::Auto && run == 1) continue;
        EXPECT_EQ(ranks.sum(static_cast<double>(produced)),
                  items * (stages.share() == Share::Exchange ? 1 : ranks.size()));
      }
    }
  }
}

}  // namespace yoke::test
