#pragma once

#include <functional>
#include <string>
#include <vector>
#include <yoke/context.hpp>

namespace yoke {

/// The machine, for a command. Nothing is started until the command asks for it.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual const Communicator& ranks() = 0;
  /// Binds every rank to its device. Collective.
  virtual Backend start_device() = 0;
};

/// `yoke NAME ARGUMENTS...`. Every rank runs it, and it fails by throwing an Error.
struct Command {
  std::string name;
  std::string help;
  /// The host keeps each `--set backend.KEY=VALUE` for itself, and passes on the other arguments.
  std::function<void(const std::vector<std::string>& arguments, Machine& machine)> run;
};

}  // namespace yoke
