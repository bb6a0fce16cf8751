#include "convert/ini.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <yoke/error.hpp>

namespace yoke::flow::pyfr {
namespace {

constexpr std::string_view blanks = " \t\f\v";

std::string take_line(std::string_view& text) {
  std::string line(text.substr(0, text.find_first_of("\r\n")));
  text.remove_prefix(line.size());
  text.remove_prefix(starts_with(text, "\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  // Python counts the no-break space, which comes with text pasted from a web page, as a blank.
  for (std::size_t at = 0; (at = line.find("\xC2\xA0", at)) != line.npos;) line[at] = line[at + 1] = ' ';
  return line;
}

std::string_view without_comment(std::string_view line) {
  for (std::size_t at = line.find_first_of(";#"); at != line.npos; at = line.find_first_of(";#", at + 1)) {
    if (at == 0 || blanks.find(line[at - 1]) != blanks.npos) return line.substr(0, at);
  }
  return line;
}

void add_entry(std::string_view line, const Location& where, IniSection& section) {
  const std::size_t sign = line.find_first_of("=:");
  if (sign == line.npos || sign == 0) {
    throw InputError(where, "this is neither a [section] nor a key with a value",
                     "Write  key = value, start a comment with ;, or indent a line that continues a value.");
  }
  const std::string key(trimmed(line.substr(0, sign)));
  if (const IniEntry* first = section.find(key)) {
    throw InputError(where, fmt::format("[{}] {} is repeated from line {}", section.name, key, first->line),
                     "Keep one of the two.");
  }
  section.places[key] = section.entries.size();
  section.entries.push_back({key, std::string(trimmed(line.substr(sign + 1))), where.line});
}

void share_defaults(const IniSection& defaults, Ini& ini) {
  std::size_t bytes = 0;
  for (IniSection& section : ini.sections) {
    for (const IniEntry& entry : defaults.entries) {
      if (!section.places.emplace(entry.key, section.entries.size()).second) continue;
      section.entries.push_back({entry.key, entry.value, entry.line, true});
      bytes += sizeof entry + entry.key.size() + entry.value.size();
    }
    if (bytes > max_ini_bytes) {
      throw InputError({ini.file, defaults.line}, "[DEFAULT] adds more than the limit of 1 MiB to the sections",
                       "Move its keys to the sections that use them.");
    }
  }
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

const IniEntry* IniSection::find(const std::string& key) const {
  const auto found = places.find(key);
  return found == places.end() ? nullptr : &entries[found->second];
}

const IniSection* Ini::find(const std::string& name) const {
  const auto found = std::find_if(sections.begin(), sections.end(), [&](const auto& one) { return one.name == name; });
  return found == sections.end() ? nullptr : &*found;
}

void Ini::drop(const std::string& name) {
  if (const IniSection* section = find(name)) {
    sections.erase(sections.begin() + (section - sections.data()));
    dropped.push_back(name);
  } else if (std::count(dropped.begin(), dropped.end(), name) == 0) {
    std::vector<std::string> known(sections.size());
    std::transform(sections.begin(), sections.end(), known.begin(), [](const auto& one) { return one.name; });
    throw InputError({file}, fmt::format("there is no section [{}] to drop", name), suggest_name(name, known));
  }
}

Ini parse_ini(const std::string& file, std::string_view text) {
  if (text.size() > max_ini_bytes || text.find('\0') != text.npos) {
    throw InputError({file}, "this is not text within the limit of 1 MiB",
                     "Give the .ini file first and the mesh second, and save the .ini file as UTF-8.");
  }
  if (starts_with(text, "\xEF\xBB\xBF")) text.remove_prefix(3);
  Ini ini{file, {}, {}};
  IniSection defaults{"DEFAULT", 0, {}, {}};
  IniSection* section = nullptr;
  std::map<std::string, std::int64_t> first_lines;
  std::size_t key_indent = text.npos;
  for (Location where{file, 1}; !text.empty(); ++where.line) {
    const std::string written = take_line(text);
    const std::string_view whole = without_comment(written);
    const std::string_view line = trimmed(whole);
    if (line.empty()) continue;
    const std::size_t indent = whole.find_first_not_of(blanks);
    if (indent > key_indent) {
      std::string& value = section->entries.back().value;
      value.append(value.empty() ? "" : " ").append(line);
    } else if (line.front() == '[' && line.rfind(']') != line.npos) {
      const std::string name(trimmed(line.substr(1, line.rfind(']') - 1)));
      const auto [first, is_new] = first_lines.emplace(name, where.line);
      if (!is_new && name != defaults.name) {
        throw InputError(where, fmt::format("[{}] is repeated from line {}", name, first->second), "Join the two.");
      }
      section = name == defaults.name ? &defaults : &ini.sections.emplace_back();
      section->name = name;
      section->line = where.line;
      key_indent = text.npos;
    } else if (section == nullptr) {
      throw InputError(where, "this comes before the first [section]",
                       "Give the .ini file first and the mesh second, and start a comment with ;.");
    } else {
      add_entry(line, where, *section);
      key_indent = indent;
    }
  }
  share_defaults(defaults, ini);
  return ini;
}

}  // namespace yoke::flow::pyfr
