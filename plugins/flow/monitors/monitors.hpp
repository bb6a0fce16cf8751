#pragma once

#include "monitors/monitor.hpp"

namespace yoke::flow {

MonitorKind integrals_kind();
MonitorKind probes_kind();
MonitorKind lines_kind();
MonitorKind forces_kind();
MonitorKind residuals_kind();
MonitorKind steps_kind();
MonitorKind fields_kind();
MonitorKind averages_kind();
MonitorKind picture_kind();

inline std::vector<MonitorKind> bundled_monitors() {
  return {integrals_kind(), probes_kind(), lines_kind(),    forces_kind(), residuals_kind(),
          steps_kind(),     fields_kind(), averages_kind(), picture_kind()};
}

/// Those that the deck asks for. Collective.
std::vector<std::unique_ptr<Monitor>> make_monitors(const std::vector<MonitorKind>& kinds, const Value& flow,
                                                    const Discretisation& scheme, const Communicator& ranks);

}  // namespace yoke::flow
