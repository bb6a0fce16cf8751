#pragma once

#include <yoke/registry.hpp>

#include "monitors/monitor.hpp"

namespace yoke::flow {

/// Adds a key to the deck's `flow` block. `Class` is a Monitor that is made from a MonitorInput.
template <class Class>
void add_monitor(Registry& registry, const Option& options) {
  registry.add_part({"monitor " + options->name, monitor_kind<Class>(options)});
}

}  // namespace yoke::flow
