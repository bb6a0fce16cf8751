#include <yoke/device.hpp>

#include "regression/flow_decks.hpp"

namespace yoke::test {

static int allocations = 0;

static void count_allocation(Kokkos::Tools::SpaceHandle /*space*/, const char* /*label*/, const void* /*data*/,
                             std::uint64_t /*bytes*/) {
  ++allocations;
}

static int allocations_until(const std::string& end) {
  allocations = 0;
  Kokkos::Tools::Experimental::set_allocate_data_callback(count_allocation);
  run_deck(lumpy_flow, {"flow.mesh=" + distorted_box(2, 6, "1", true), "flow.halo.periodic-through-mpi=true",
                        "flow.time.end=" + end});
  Kokkos::Tools::Experimental::set_allocate_data_callback(nullptr);
  return allocations;
}

TEST(FlowSteps, AllocateNoViews) {
  allocations_until("0.001");  // Kokkos sizes its own scratch on first use.
  const int in_two_steps = allocations_until("0.001");
  EXPECT_GT(in_two_steps, 0);
  EXPECT_EQ(allocations_until("0.02"), in_two_steps);
}

}  // namespace yoke::test
