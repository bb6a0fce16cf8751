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

  explicit DevicePasses(const Expressions& expressions) : outputs(expressions.count()), reads(expressions.reads) {
    for (const Program& pass : expressions.passes) {
      const auto first = static_cast<int>(all.size()) * outputs_per_pass;
      all.push_back({tables.keep("flow::monitor_code", pass.code), first, std::min(outputs_per_pass, outputs - first)});
    }
  }

  DeviceTables tables;
  std::vector<Pass> all;
  int outputs;
  InputSet reads;
};

}  // namespace yoke::flow
