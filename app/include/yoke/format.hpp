#pragma once

#include <string>

namespace yoke {

/// "1.50 GiB"
std::string format_bytes(double bytes);
/// "850 ms", "12.3 s", "4 min 05 s", "2 h 10 min"
std::string format_duration(double seconds);
/// "5.12 G" followed at once by `unit`
std::string format_si(double value, const std::string& unit);
/// A user's text as a part of a file's or a dataset's name. ASCII other than letters, digits, space, `-` and `_` is
/// written as in a URL, so no two texts share a name and none leads to another folder.
std::string plain_name(const std::string& text);

}  // namespace yoke
