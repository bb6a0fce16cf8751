#pragma once

#include <yoke/option.hpp>
#include <yoke/value.hpp>

namespace yoke {

/// The deck's `backend` block.
Option backend_options();

/// Refuses a `device-id` whose text is neither a policy nor shaped like a UUID. It needs no device.
void check_device_id(const Value& device_id);

}  // namespace yoke
