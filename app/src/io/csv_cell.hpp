#pragma once

#include <string>

namespace yoke {

/// Quotes as RFC 4180 does. A leading apostrophe keeps a spreadsheet from running text, but not a number, as a formula.
std::string csv_cell(const std::string& text);

}  // namespace yoke
