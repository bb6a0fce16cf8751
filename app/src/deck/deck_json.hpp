#pragma once

#include <nlohmann/json.hpp>

#include "deck/node.hpp"

namespace yoke {

/// What validation found to be text stays text, even if it looks like a number.
nlohmann::ordered_json json_of(const DeckNode& node);

}  // namespace yoke
