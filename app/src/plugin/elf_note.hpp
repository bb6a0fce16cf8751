#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace yoke {

using Fingerprint = std::map<std::string, std::string>;

/// Reads lines of `field=value`.
Fingerprint parse_fingerprint(const std::string& text);

/// The fingerprint in a shared library's note, read without loading it. Throws std::runtime_error with the reason.
Fingerprint read_fingerprint(const std::filesystem::path& library);

/// The fingerprint of libyoke itself.
const char* host_fingerprint();

}  // namespace yoke
