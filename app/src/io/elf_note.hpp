#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace yoke {

using Fingerprint = std::map<std::string, std::string>;

/// Reads lines of `field=value`.
Fingerprint parse_fingerprint(const std::string& text);

/// The fingerprint in a shared library's note, read without loading it. Throws std::runtime_error with the reason.
Fingerprint read_fingerprint(const std::filesystem::path& library);

/// Whether a library that has a fingerprint exports a strong symbol whose mangled name starts so.
bool defines_symbol_starting(const std::filesystem::path& library, const std::string& prefix);
bool imports_symbol_starting(const std::filesystem::path& library, const std::vector<std::string>& prefixes);

/// The fingerprint of libyoke itself.
const char* host_fingerprint();

}  // namespace yoke
