#include <yoke/exchange.hpp>

#include "support/device_tests.hpp"

namespace yoke::test {

/// The transports that this build and this MPI library can use. A host build stages with plain copies.
std::vector<Backend> backends() {
  std::vector<Backend> usable = {{runtime().ranks(), Transport::Staged, 1}};
  int thread_support = 0;
  MPI_Query_thread(&thread_support);
  if (thread_support == MPI_THREAD_MULTIPLE) usable.push_back({runtime().ranks(), Transport::Staged, 3});
  if (runtime().backend().transport == Transport::Direct) usable.push_back(runtime().backend());
  return usable;
}

using Numbers = DeviceArray<std::int64_t>;

void fill(const Numbers& numbers, std::size_t first, std::size_t count, std::int64_t base) {
  Kokkos::parallel_for(
      Range(execution_space(), 0, static_cast<std::int64_t>(count)),
      KOKKOS_LAMBDA(std::int64_t i) { numbers(first + i) = base + 3 * i; });
}

std::int64_t count_wrong(const Numbers& numbers, std::size_t first, std::size_t count, std::int64_t base) {
  std::int64_t wrong = 0;
  Kokkos::parallel_reduce(
      Range(execution_space(), 0, static_cast<std::int64_t>(count)),
      KOKKOS_LAMBDA(std::int64_t i, std::int64_t & sum) { sum += numbers(first + i) == base + 3 * i ? 0 : 1; }, wrong);
  return wrong;
}

int peer(int offset) {
  return (runtime().ranks().rank() + offset + runtime().ranks().size()) % runtime().ranks().size();
}

TEST(Exchange, NeighboursGetFreshDataEachRound) {
  const ExecutionSpace& space = execution_space();
  for (const Backend& backend : backends()) {
    for (const std::size_t count : {0, 1, 65536, 700001}) {
      const Numbers out("out", 2 * count);
      const Numbers in("in", 2 * count);
      NeighbourExchange exchange(backend, {{peer(1), out, 0, count}, {peer(-1), out, count, count}},
                                 {{peer(-1), in, 0, count}, {peer(1), in, count, count}});
      for (int round = 0; round < 3; ++round) {
        fill(out, 0, count, 100 * round + peer(0));
        fill(out, count, count, -100 * round - peer(0) - 1);
        exchange.start(space);
        exchange.finish(space);
        fill(out, 0, 2 * count, 7);
        EXPECT_EQ(count_wrong(in, 0, count, 100 * round + peer(-1)), 0);
        EXPECT_EQ(count_wrong(in, count, count, -100 * round - peer(1) - 1), 0);
      }
    }
  }
}

TEST(Exchange, RanksMayFinishInDifferentOrders) {
  const ExecutionSpace& space = execution_space();
  constexpr std::size_t count = 200000;
  for (const Backend& backend : backends()) {
    const Numbers data("data", 3 * count);
    fill(data, 0, count, peer(0));
    NeighbourExchange up(backend, {{peer(1), data, 0, count}}, {{peer(-1), data, count, count}});
    NeighbourExchange down(backend, {{peer(-1), data, 0, count}}, {{peer(1), data, 2 * count, count}});
    up.start(space);
    down.start(space);
    (peer(0) % 2 == 0 ? up : down).finish(space);
    (peer(0) % 2 == 0 ? down : up).finish(space);
    EXPECT_EQ(count_wrong(data, count, count, peer(-1)) + count_wrong(data, 2 * count, count, peer(1)), 0);
  }
}

TEST(Exchange, AllGatherTakesUnequalAndEmptyParts) {
  for (const Backend& backend : backends()) {
    const auto size_of = [](int rank) -> std::size_t { return rank == 1 ? 0 : 150001 / (rank + 1); };
    const Numbers all("all", 150001 * static_cast<std::size_t>(backend.ranks.size()));
    std::vector<DeviceSpan> parts;
    parts.reserve(backend.ranks.size());
    for (int rank = 0; rank < backend.ranks.size(); ++rank) parts.emplace_back(all, 150001 * rank, size_of(rank));
    AllGather gather(backend, parts);
    for (int round = 1; round <= 2; ++round) {
      fill(all, 150001UL * peer(0), size_of(peer(0)), 10 * round + peer(0));
      gather.start(execution_space());
      gather.finish(execution_space());
      for (int rank = 0; rank < backend.ranks.size(); ++rank)
        EXPECT_EQ(count_wrong(all, 150001UL * rank, size_of(rank), 10 * round + rank), 0);
    }
  }
}

template <class T>
void check_all_reduce(const Backend& backend) {
  const int ranks = backend.ranks.size();
  for (const Reduction reduction : {Reduction::Sum, Reduction::Min, Reduction::Max}) {
    std::vector<T> own(300000);
    std::vector<T> expected(own.size());
    for (int i = 0; i < static_cast<int>(own.size()); ++i) {
      own[i] = static_cast<T>(i) + static_cast<T>(peer(0));
      const int sum = ranks * i + ranks * (ranks - 1) / 2;
      expected[i] = static_cast<T>(reduction == Reduction::Sum ? sum : reduction == Reduction::Min ? i : i + ranks - 1);
    }
    const DeviceArray<T> values = to_device(execution_space(), "values", own);
    AllReduce reduce(backend, values, reduction);
    reduce.start(execution_space());
    reduce.finish(execution_space());
    EXPECT_TRUE(to_host(execution_space(), values) == expected);
  }
}

TEST(Exchange, AllReduceSumsAndFindsExtremes) {
  for (const Backend& backend : backends()) {
    check_all_reduce<double>(backend);
    check_all_reduce<float>(backend);
    check_all_reduce<std::int64_t>(backend);
  }
}

TEST(Exchange, MisuseIsAnErrorAndNotAHang) {
  const Numbers data("data", 4);
  EXPECT_THROW(Message(0, data, 2, 3), std::logic_error);
  NeighbourExchange nothing(runtime().backend(), {}, {});
  EXPECT_THROW(nothing.finish(execution_space()), std::logic_error);
  nothing.start(execution_space());
  EXPECT_THROW(nothing.start(execution_space()), std::logic_error);
  nothing.finish(execution_space());
}

TEST(LargeExchange, MessageOverTwoGibibytesArrivesWhole) {
  constexpr std::size_t count = (std::size_t{1} << 28) + 1001;
  ASSERT_EQ(runtime().ranks().size(), 2);
  const Numbers data(Kokkos::view_alloc(Kokkos::WithoutInitializing, "data"), count);
  const bool sends = runtime().ranks().is_root();
  const std::vector<Message> message = {{peer(1), data, 0, count}};
  for (const Backend& backend : backends()) {
    if (backend.lanes > 1 && backend.transport == Transport::Staged && !on_gpu) continue;
    fill(data, 0, count, sends ? 5 : 6);
    NeighbourExchange exchange(backend, sends ? message : std::vector<Message>(),
                               sends ? std::vector<Message>() : message);
    exchange.start(execution_space());
    exchange.finish(execution_space());
    EXPECT_EQ(count_wrong(data, 0, count, 5), 0);
  }
}

}  // namespace yoke::test
