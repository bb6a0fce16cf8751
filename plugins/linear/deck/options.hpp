#pragma once

#include <yoke/option.hpp>
#include <yoke/value.hpp>

#include "solve/settings.hpp"

namespace yoke::linear {

bool declares(const Option& loss, const std::string& key);

/// The loss's group, with the keys that every loss shares added to it.
Option with_shared_keys(const Option& loss);

Settings read_settings(const Value& options);

}  // namespace yoke::linear
