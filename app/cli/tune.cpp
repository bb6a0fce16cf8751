#include <fmt/format.h>

#include <yoke/format.hpp>

#include "comm/failure.hpp"
#include "run/memory_budget.hpp"
#include "running.hpp"

namespace yoke::cli {

ExitStatus tune(const Arguments& arguments) {
  const Deck deck = load_deck(arguments.deck, arguments.overrides);
  Runtime runtime(deck.root["backend"]);
  const auto error = attempt([&] {
    const auto solver = deck.create_solver(runtime.ranks());
    runtime.start_device(deck.root["backend"]);
    TimingTuner& tuner = runtime.tuner();
    tuner.forget_winners();
    const MemoryBudget budget(runtime, solver->device_bytes());
    budget.check();
    budget.guard([&] { solver->set_up(runtime.backend()); });
    if (!runtime.ranks().is_root()) return;
    fmt::print("{}: {}\non {}\n\n{}", deck.solver.options->name, solver->description(), runtime.placements()[0].device,
               tuner.table());
    if (tuner.choices().empty()) return fmt::print("This deck has nothing to tune on this device.\n");
    const std::string warning = tuner.storage_warning();
    fmt::print("\nTuned in {}. {}\n", format_duration(tuner.seconds()),
               warning.empty() ? "The winners are stored." : warning);
  });
  return agree_on(runtime, error);
}

}  // namespace yoke::cli
