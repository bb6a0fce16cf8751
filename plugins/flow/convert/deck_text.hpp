#pragma once

#include <yaml-cpp/yaml.h>

#include <string>
#include <vector>

namespace yoke::flow::pyfr {

/// Comment lines and then the deck, whose short blocks it restyles to take one line each.
std::string deck_text(const std::vector<std::string>& comments, const YAML::Node& deck);

}  // namespace yoke::flow::pyfr
