#include "run/run.hpp"

#include <iostream>

#include "comm/failure.hpp"
#include "commands.hpp"
#include "io/signals.hpp"
#include "running.hpp"

namespace yoke::cli {

std::filesystem::path output_path(const Arguments& arguments) {
  return arguments.output.empty() ? std::filesystem::path(arguments.deck).stem().string() + ".out" : arguments.output;
}

EarlierRun earlier_run(const Arguments& arguments) {
  return arguments.restart ? EarlierRun::Restart : arguments.overwrite ? EarlierRun::Overwrite : EarlierRun::Refuse;
}

ExitStatus agree_on(const Runtime& runtime, const std::exception_ptr& error) {
  return conclude(runtime.control(), describe_failure(error),
                  [](const Failure& failure) { std::cerr << failure.message << std::endl; });
}

ExitStatus run_to_end(Run& job, const Runtime& runtime, Console& console) {
  return conclude(runtime.control(), describe_failure(attempt([&] { job.execute(); })), [&](const Failure& failure) {
    console.leave_bar();
    std::cerr << failure.message << std::endl;
    // The disk may be what failed, and the first error is the one to show.
    attempt([&] { job.record_failure(failure.status, failure.message); });
  });
}

ExitStatus run(const Arguments& arguments) {
  catch_stop_signals();
  if (!arguments.sweeps.empty()) return run_sweep(arguments);
  const auto started = Run::Clock::now();
  // The deck comes before MPI, since it says which device to set first. Its errors wait until one rank can speak.
  std::optional<Deck> deck;
  const auto deck_error = attempt([&] { deck = load_deck(arguments.deck, arguments.overrides); });
  Runtime runtime(deck ? deck->root["backend"] : load_backend({}));
  catch_stop_signals();
  if (const ExitStatus status = agree_on(runtime, deck_error); status != ExitStatus::Done) return status;

  Console console(std::cout, Console::terminal_columns());
  Run job(*deck, OutputFolder(output_path(arguments), earlier_run(arguments)), runtime, console, started, started);
  return run_to_end(job, runtime, console);
}

}  // namespace yoke::cli
