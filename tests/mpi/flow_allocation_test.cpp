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
                        "flow.time.end=" + end, "flow.integrals.every-steps=2", "flow.residuals.every-steps=2",
                        "flow.picture={every-steps: 20, size: 16, of: {u: u}}"});
  Kokkos::Tools::Experimental::set_allocate_data_callback(nullptr);
  return allocations;
}

TEST(FlowSteps, AllocateNoViews) {
  allocations_until("0.001");  // Kokkos sizes its own scratch on first use.
  const int in_two_steps = allocations_until("0.001");
  EXPECT_GT(in_two_steps, 0);
  EXPECT_EQ(allocations_until("0.02"), in_two_steps);
}

static Strings regions;
static int depth = 0;

TEST(KokkosTools, SeeNamedRegions) {
  Kokkos::Tools::Experimental::set_push_region_callback([](const char* name) {
    regions.emplace_back(name);
    ++depth;
  });
  Kokkos::Tools::Experimental::set_pop_region_callback([] { --depth; });
  run_deck(lumpy_flow, {"flow.mesh=" + distorted_box(2, 6, "1", true), "flow.halo.periodic-through-mpi=true"});
  Kokkos::Tools::Experimental::set_push_region_callback(nullptr);
  Kokkos::Tools::Experimental::set_pop_region_callback(nullptr);
  EXPECT_THAT(regions, testing::IsSupersetOf({"yoke::set_up", "yoke::solve", "flow::steps", "yoke::exchange",
                                              "flow/monitors/integrals"}));
  EXPECT_EQ(depth, 0);
}

}  // namespace yoke::test
