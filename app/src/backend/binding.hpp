#pragma once

#include <functional>
#include <string>
#include <vector>
#include <yoke/value.hpp>

#include "io/launcher.hpp"

namespace yoke {

struct Gpu {
  std::string name;
  std::string uuid;        ///< As nvidia-smi prints it.
  bool exclusive = false;  ///< In exclusive-process mode.
  int capability = 0;      ///< 90 for sm_90.
};

/// The GPUs that one rank sees, by ordinal.
struct Inventory {
  std::vector<Gpu> gpus;
  std::string why_none;
  /// Tries to open a context on a GPU, which an exclusive one grants to one process only.
  std::function<bool(int ordinal)> accepts_context;
};

struct Binding {
  int ordinal = 0;
  std::string reason;
};

/// The GPU that `backend.device-id` gives to a rank. Throws an Error that lists the GPUs there are.
Binding choose_device(const Value& device_id, const LocalRank& local, const Inventory& inventory);

}  // namespace yoke
