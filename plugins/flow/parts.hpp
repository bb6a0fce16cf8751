#pragma once

#include <any>

#include "deck/physics_kinds.hpp"
#include "monitors/monitors.hpp"

namespace yoke::flow {

/// All that extensions can add to. Unless they have, it holds what is bundled.
struct Parts {
  PhysicsKinds physics = bundled_physics();
  std::vector<MonitorKind> monitors = bundled_monitors();

  /// With a RiemannKind, a BoundaryKind or a MonitorKind more. Throws if it cannot be told from what there is.
  Parts with(const std::any& part) const;
};

}  // namespace yoke::flow
