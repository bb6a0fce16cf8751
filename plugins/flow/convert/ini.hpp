#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace yoke::flow::pyfr {

/// Holds for the file, for what [DEFAULT] adds to its sections, and for what its %(name)s expand to.
inline constexpr std::size_t max_ini_bytes = std::size_t{1} << 20;

struct IniEntry {
  std::string key;
  std::string value;  ///< Continuation lines are joined by a space.
  std::int64_t line = 0;
  bool inherited = false;  ///< From [DEFAULT].
};

struct IniSection {
  std::string name;
  std::int64_t line = 0;
  std::vector<IniEntry> entries;
  std::map<std::string, std::size_t> places;

  const IniEntry* find(const std::string& key) const;
};

struct Ini {
  std::string file;
  std::vector<IniSection> sections;
  std::vector<std::string> dropped;

  const IniSection* find(const std::string& name) const;
  /// Throws InputError if there is no such section.
  void drop(const std::string& name);
};

/// The dialect of Python's configparser, with case-sensitive keys and inline comments. Throws InputError.
Ini parse_ini(const std::string& file, std::string_view text);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string text);
inline bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

}  // namespace yoke::flow::pyfr
