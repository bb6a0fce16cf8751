#include <iostream>

#include "comm/failure.hpp"
#include "commands.hpp"
#include "load/deck.hpp"
#include "run/runtime.hpp"

namespace yoke::cli {
namespace {

class LazyMachine : public Machine {
 public:
  explicit LazyMachine(Value backend) : backend_(std::move(backend)) {
    // Under a launcher the ranks must agree on who prints an error, whatever the command needs.
    if (launched_on_many_ranks()) runtime();
  }

  const Communicator& ranks() override { return runtime().ranks(); }
  const Communicator* control() const { return runtime_ ? &runtime_->control() : nullptr; }

  Backend start_device() override {
    runtime().start_device(backend_);
    return runtime().backend();
  }

 private:
  Runtime& runtime() { return runtime_ ? *runtime_ : runtime_.emplace(backend_); }

  Value backend_;

  std::optional<Runtime> runtime_;
};

}  // namespace

ExitStatus run_plugin_command(const Command& command, const std::vector<std::string>& words) {
  std::vector<std::string> arguments;
  std::vector<std::string> overrides;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] == "--set" && at + 1 < words.size()) {
      overrides.push_back(words[++at]);
    } else {
      arguments.push_back(words[at]);
    }
  }
  LazyMachine machine(load_backend(overrides));
  const auto error = attempt([&] { command.run(arguments, machine); });
  if (machine.control() == nullptr) {
    if (error) std::rethrow_exception(error);
    return ExitStatus::Done;
  }
  return conclude(*machine.control(), describe_failure(error),
                  [](const Failure& failure) { std::cerr << failure.message << std::endl; });
}

}  // namespace yoke::cli
