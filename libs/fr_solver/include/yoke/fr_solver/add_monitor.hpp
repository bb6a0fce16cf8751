#pragma once

#include <yoke/fr_solver/monitors/monitor.hpp>
#include <yoke/registry.hpp>

namespace yoke::fr {

/// For an extension: adds a key to the solver's block. `Class` is a Monitor that is made from a MonitorInput.
template <class Class>
void add_monitor(Registry& registry, const Option& options) {
  registry.add_part({"monitor " + options->name, monitor_kind<Class>(options)});
}

}  // namespace yoke::fr
