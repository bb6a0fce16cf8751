#pragma once

#include "convert/ini.hpp"

namespace yoke::flow::pyfr {

/// A value with each %(name)s replaced by the text of that key of its section.
struct Expansion {
  struct Reference {
    std::string key;
    std::size_t begin, end;  ///< In the text.
  };

  std::string text;
  std::vector<Reference> references;
  int depth = 0;
  std::size_t source_bytes = 0;  ///< Of every value that went into it, as often as it did. It bounds later work.
};

/// Expands a value when it is first asked for, as configparser does, so that unread values cannot fail.
class Interpolator {
 public:
  explicit Interpolator(std::string file) : file_(std::move(file)) {}

  /// Throws InputError.
  const Expansion& expand(const IniSection& section, const IniEntry& entry, int level = 0);
  bool has_expanded(const IniEntry& entry) const { return known_.count(&entry) > 0; }

 private:
  std::string file_;
  std::map<const IniEntry*, Expansion> known_;
  std::size_t inserted_bytes_ = 0;
};

}  // namespace yoke::flow::pyfr
