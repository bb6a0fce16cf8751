#pragma once

#include "deck/inputs.hpp"
#include "scheme/device_mesh.hpp"
#include "survey/expressions.hpp"

namespace yoke::flow {

/// Expressions on the device.
struct DevicePasses {
  struct Pass {
    const Instruction* code;
    int first;
    int outputs;
  };

  explicit DevicePasses(const Expressions& expressions)
      : outputs(expressions.count()), position(expressions.read_position()), gradient(expressions.read_gradient()) {
    for (const Program& pass : expressions.passes) {
      const auto first = static_cast<int>(all.size()) * outputs_per_pass;
      all.push_back({tables.keep("flow::monitor_code", pass.code), first, std::min(outputs_per_pass, outputs - first)});
    }
  }

  DeviceTables tables;
  std::vector<Pass> all;
  int outputs;
  bool position;
  bool gradient;
};

}  // namespace yoke::flow
