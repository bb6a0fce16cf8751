#pragma once

#include <string>

#include "deck/node.hpp"

namespace yoke {

/// Parses the text of the file that `node.location` names into `node`.
void parse_yaml_file(std::string text, DeckNode& node);

/// Parses text that is in no file, such as a default or the value of --set. All of it stands at `node.location`.
void parse_yaml_value(const std::string& text, DeckNode& node);

/// Applies one `a.b=VALUE` of --set.
void apply_override(const std::string& assignment, DeckNode& root);

std::string yaml_document(const DeckNode& node);
std::string yaml_on_one_line(const DeckNode& node);

}  // namespace yoke
