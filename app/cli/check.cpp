#include <fmt/format.h>

#include <yoke/format.hpp>

#include "commands.hpp"
#include "load/deck.hpp"

namespace yoke::cli {

ExitStatus check(const Arguments& arguments) {
  const Deck deck = load_deck(arguments.deck, arguments.overrides);
  const auto solver = deck.create_solver({});
  const auto bytes = static_cast<double>(solver->device_bytes());
  for (const std::string& note : deck.notes) fmt::print("{}\n", note);
  for (const std::string& line : solver->warnings()) fmt::print("warning: {}\n", line);
  fmt::print("{} is valid.\n{}: {}\n", arguments.deck, deck.solver.options->name, solver->description());
  for (const std::string& line : solver->details()) fmt::print("  {}\n", line);
  fmt::print("Device memory on one rank: {} ({:.0f} bytes)\n", format_bytes(bytes), bytes);
  return ExitStatus::Done;
}

}  // namespace yoke::cli
