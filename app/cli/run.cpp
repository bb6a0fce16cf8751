#include "run/run.hpp"

#include <iostream>

#include "comm/failure.hpp"
#include "commands.hpp"

namespace yoke::cli {

ExitStatus run(const Arguments& arguments) {
  const auto started = Run::Clock::now();
  // The deck comes before MPI, since it says which device to set first. Its errors wait until one rank can speak.
  std::optional<Deck> deck;
  const auto deck_error = attempt([&] { deck = load_deck(arguments.deck, arguments.overrides); });
  Runtime runtime(deck ? deck->root["backend"] : load_backend({}));

  Console console(std::cout, Console::terminal_columns());
  std::optional<Run> job;
  const auto error = attempt([&] {
    runtime.ranks().together([&] {
      if (deck_error) std::rethrow_exception(deck_error);
    });
    const std::string stem = std::filesystem::path(arguments.deck).stem();
    const OutputFolder folder(arguments.output.empty() ? stem + ".out" : arguments.output,
                              arguments.restart     ? EarlierRun::Restart
                              : arguments.overwrite ? EarlierRun::Overwrite
                                                    : EarlierRun::Refuse);
    job.emplace(*deck, folder, runtime, console, started).execute();
  });
  return conclude(runtime.control(), describe_failure(error), [&](const Failure& failure) {
    console.leave_bar();
    std::cerr << failure.message << std::endl;
    // The disk may be what failed, and the first error is the one to show.
    if (job) attempt([&] { job->record_failure(failure.status, failure.message); });
  });
}

}  // namespace yoke::cli
