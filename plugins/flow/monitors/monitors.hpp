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

}  // namespace yoke::flow
