#include <iostream>

#include "comm/failure.hpp"
#include "commands.hpp"
#include "load/deck.hpp"
#include "run/runtime.hpp"

namespace yoke::cli {

ExitStatus devices(const Arguments& arguments) {
  const Value backend = load_backend(arguments.overrides);
  Runtime runtime(backend);
  const auto error = attempt([&] {
    runtime.start_device(backend);
    if (runtime.ranks().is_root()) std::cout << runtime.describe() << std::endl;
  });
  return conclude(runtime.control(), describe_failure(error),
                  [](const Failure& failure) { std::cerr << failure.message << std::endl; });
}

}  // namespace yoke::cli
