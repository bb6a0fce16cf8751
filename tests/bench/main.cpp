#include <iostream>

#include "bench.hpp"
#include "comm/failure.hpp"
#include "load/deck.hpp"
#include "run/runtime.hpp"

int main(int argc, char** argv) {
  using namespace yoke;
  const Value backend = load_backend({argv + 1, argv + argc});
  Runtime runtime(backend);
  const auto error = attempt([&] {
    runtime.start_device(backend);
    bench::run(runtime.backend());
  });
  return static_cast<int>(conclude(runtime.control(), describe_failure(error),
                                   [](const Failure& failure) { std::cerr << failure.message << '\n'; }));
}
