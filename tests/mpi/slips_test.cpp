#include <yoke/exchange.hpp>

#include "support/device_tests.hpp"

// Mistakes that an author makes in planning an exchange.
namespace yoke::test {
namespace {

int rank_after(int offset) {
  return (runtime().ranks().rank() + offset + runtime().ranks().size()) % runtime().ranks().size();
}

std::string refusal_of(const std::vector<Message>& sends, const std::vector<Message>& receives) {
  try {
    const NeighbourExchange exchange(runtime().backend(), sends, receives);
  } catch (const std::exception& error) {
    return std::string("refused: ") + error.what();
  } catch (...) {
    return "refused on another rank";
  }
  return "";
}

TEST(Slips, TagsKeepTheTwoSidesOfARingApart) {
  const double own = rank_after(0);
  const auto cells = to_device<double>(execution_space(), "cells", {-1, own + 0.25, own + 0.75, -1});
  NeighbourExchange ring(runtime().backend(), {{rank_after(-1), cells, 1, 1, 7}, {rank_after(1), cells, 2, 1, 8}},
                         {{rank_after(-1), cells, 0, 1, 8}, {rank_after(1), cells, 3, 1, 7}});
  ring.start(execution_space());
  ring.finish(execution_space());
  EXPECT_THAT(to_host(execution_space(), cells),
              testing::ElementsAre(rank_after(-1) + 0.75, own + 0.25, own + 0.75, rank_after(1) + 0.25));
}

TEST(Slips, MessagesThatDoNotMatchAreRefusedWhenPlanned) {
  const DeviceArray<double> cells("cells", 20);
  const int next = rank_after(1), before = rank_after(-1);
  EXPECT_THAT(refusal_of({{next, cells, 0, 3}}, {{before, cells, 10, 4}}),
              HasSubstr("1 message(s) of 24 bytes in all, and that receives 1 of 32"));
  EXPECT_THAT(refusal_of({}, {{before, cells, 10, 4}}), HasSubstr("0 message(s) of 0 bytes"));
  EXPECT_THAT(refusal_of({{next, cells, 0, 4, 1}}, {{before, cells, 10, 4, 2}}), HasSubstr("other tags"));
  EXPECT_THAT(refusal_of({{next, cells, 0, 1}, {next, cells, 1, 2}}, {{before, cells, 10, 2}, {before, cells, 12, 1}}),
              HasSubstr("another order"));
  EXPECT_THAT(refusal_of({{-1, cells, 0, 4}}, {}), HasSubstr("the rank -1"));
  // One rank's slip stops them all.
  EXPECT_THAT(refusal_of({{next, cells, 0, rank_after(0) == 0 ? 3U : 4U}}, {{before, cells, 10, 4}}),
              HasSubstr("refused"));
  EXPECT_EQ(refusal_of({{next, cells, 0, 4}, {next, cells, 0, 0}}, {{before, cells, 10, 4}}), "");
}

TEST(Slips, RowsOfALayoutLeftViewAreRefused) {
  using Memory = ExecutionSpace::memory_space;
  const Kokkos::View<double**, Kokkos::LayoutLeft, Memory> square("square", 6, 6), tall("tall", 7, 3);
  EXPECT_THROW(Message(0, square, 6, 6), std::logic_error);
  EXPECT_THROW(Message(0, tall, 3, 3), std::logic_error);
  EXPECT_EQ(Message(0, tall, 7, 7).span.bytes, 7 * sizeof(double));
  EXPECT_EQ(Message(0, square, 0, 36).span.bytes, 36 * sizeof(double));
  EXPECT_EQ(Message(0, Kokkos::subview(square, Kokkos::ALL, 1), 0, 6).span.bytes, 6 * sizeof(double));
  EXPECT_EQ(Message(0, Kokkos::View<double**, Kokkos::LayoutRight, Memory>("rows", 6, 6), 6, 6).span.bytes,
            6 * sizeof(double));
}

TEST(Communicator, BroadcastGivesEveryRankTheRootsValues) {
  std::vector<int> values = rank_after(0) == 0 ? std::vector{4, 5, 6} : std::vector{1};
  runtime().ranks().broadcast(values);
  EXPECT_THAT(values, testing::ElementsAre(4, 5, 6));
}

}  // namespace
}  // namespace yoke::test
