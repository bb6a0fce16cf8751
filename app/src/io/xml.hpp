#pragma once

#include <string>

namespace yoke {

/// Any bytes as the text of an element or of an attribute.
std::string xml_text(const std::string& bytes);

}  // namespace yoke
