#include <iostream>

#include "backend/runtime.hpp"
#include "bench.hpp"
#include "comm/failure.hpp"
#include "deck/deck.hpp"

int main(int argc, char** argv) {
  using namespace yoke;
  Runtime runtime(std::nullopt);
  const auto error = attempt([&] {
    runtime.start_device(load_backend({argv + 1, argv + argc}));
    bench::run(runtime.backend());
  });
  return static_cast<int>(conclude(runtime.control(), describe_failure(error),
                                   [](const Failure& failure) { std::cerr << failure.message << '\n'; }));
}
