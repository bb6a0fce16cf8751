#pragma once

#include <map>

#include "run/runtime.hpp"
#include "support/support.hpp"

// For the test programs whose `main` starts MPI and binds a device.
namespace yoke::test {

Runtime& runtime();

/// Each test starts with a turn on the GPU. This ends it, for long work on the host.
void leave_gpu_to_others();

using Results = std::map<std::string, double>;
/// For the tuner, by the keys of its choices.
using Winners = std::map<std::string, std::string>;

/// Runs the text of a deck in this process, on all ranks. Its files go to `folder / "out"`.
Results run_deck(const TemporaryFolder& folder, const std::string& text, const Strings& overrides = {},
                 const Winners& winners = {});
Results run_deck(const std::string& text, const Strings& overrides = {});

}  // namespace yoke::test
