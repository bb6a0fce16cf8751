#include <yoke/recording.hpp>
#include <yoke/side_queues.hpp>

#include "support/device_tests.hpp"

namespace yoke::test {

static void multiply_and_add(const ExecutionSpace& space, const DeviceArray<double>& values, double factor,
                             double term) {
  Kokkos::parallel_for(
      "test::multiply_and_add", Range(space, 0, static_cast<std::int64_t>(values.size())),
      KOKKOS_LAMBDA(std::int64_t i) { values[i] = factor * values[i] + term; });
}

TEST(SideQueues, KernelsComeAfterWhatWasQueuedBeforeThemAndBeforeWhatFollowsTheJoin) {
  constexpr std::int64_t parts = 5;
  constexpr std::int64_t length = on_gpu ? 1 << 20 : 8;
  constexpr int rounds = 6;
  const DeviceArray<double> values("values", parts * length);
  SideQueues queues(3);
  const auto round = [&] {
    multiply_and_add(execution_space(), values, 2, 0);
    for (int k = 0; k < parts; ++k) multiply_and_add(queues.next(), part_of(values, k * length, length), 1, k + 1);
    queues.join();
  };
  for (int k = 0; k < rounds / 2; ++k) round();
  const std::optional<Recording> recording = Recording::of(round);
  EXPECT_EQ(recording.has_value(), on_gpu);
  for (int k = 0; k < rounds / 2; ++k) recording ? recording->queue() : round();

  // x -> 2 x + c takes 0 to (2^n - 1) c.
  const std::vector<double> found = to_host(execution_space(), values);
  for (int k = 0; k < parts; ++k)
    EXPECT_EQ(std::count(&found[k * length], &found[k * length] + length, ((1 << rounds) - 1) * (k + 1)), length) << k;
}

}  // namespace yoke::test
