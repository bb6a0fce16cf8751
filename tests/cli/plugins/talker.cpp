// A stranger's solver, which calls MPI itself.
#include <mpi.h>

#include <yoke/plugin.hpp>

namespace {

class Talker : public yoke::Solver {
 public:
  Talker(const yoke::Value& /*options*/, const yoke::Environment& /*environment*/) {}

  std::string description() const override { return "a talker"; }
  std::size_t device_bytes() const override { return 0; }
  void set_up(const yoke::Backend& /*backend*/) override {}

  void solve(yoke::Context& context) override {
    int ranks = 1;
    MPI_Allreduce(MPI_IN_PLACE, &ranks, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    context.result("ranks", ranks);
  }
};

}  // namespace

YOKE_PLUGIN("talker", registry) { registry.add_solver<Talker>(yoke::Option::group("talker", "Counts the ranks.", {})); }
