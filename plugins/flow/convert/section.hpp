#pragma once

#include <limits>
#include <optional>

#include "convert/findings.hpp"
#include "convert/interpolation.hpp"

namespace yoke::flow::pyfr {

struct Range {
  const char* description;
  double least;
  double most = std::numeric_limits<double>::max();
  bool whole = false;
};

inline constexpr Range any_number{"a number", std::numeric_limits<double>::lowest()};
inline constexpr Range not_negative{"a number of at least 0", 0};
inline constexpr Range positive{"a number above 0", std::numeric_limits<double>::min()};
inline constexpr Range count_from_zero{"a whole number from 0 to 1e9", 0, 1e9, true};
inline constexpr Range count_from_one{"a whole number from 1 to 1e9", 1, 1e9, true};

/// A finite number and nothing else.
std::optional<double> parse_number(std::string_view text);

/// Reads a section, which may be absent, and remembers what was read, so that no key is passed over in silence.
/// A bad value is refused and a stand-in returned, so that the reading goes on to find the other faults.
class Section {
 public:
  Section(const Ini& ini, const IniSection* source, std::string name, Interpolator& interpolator, Findings& findings)
      : ini_(ini), source_(source), name_(std::move(name)), interpolator_(interpolator), findings_(findings) {}

  const std::string& name() const { return name_; }
  bool exists() const { return source_ != nullptr; }
  bool has(const std::string& key) const { return exists() && source_->find(key) != nullptr; }
  std::vector<std::string> keys(const std::string& prefix) const;

  /// Null, after a refusal, if the key is absent.
  const Expansion* require(const std::string& key);
  /// A key with no fallback is required.
  std::string text(const std::string& key, const std::optional<std::string>& fallback = std::nullopt);
  std::string choice(const std::string& key, const std::vector<std::string>& choices,
                     const std::optional<std::string>& fallback = std::nullopt);
  double number(const std::string& key, const Range& range, std::optional<double> fallback = std::nullopt);
  bool flag(const std::string& key);

  /// For keys that change no result.
  void pass_over(const std::vector<std::string>& keys) { known_.insert(keys.begin(), keys.end()); }
  void pass_over_all() { pass_over(keys("")); }
  void refuse(const std::string& key, const std::string& problem);
  void refuse_whole(const std::string& problem);
  void note(const std::string& text) { findings_.note("[" + name_ + "] " + text); }
  void report_unread_keys();

  bool is_essential = false;    ///< No deck comes of dropping it.
  bool holds_formulas = false;  ///< Its keys may have any name, for %(name)s.
  bool may_lack_keys = false;   ///< It is written for other equations.

 private:
  const Ini& ini_;
  const IniSection* source_;
  std::string name_;
  Interpolator& interpolator_;
  Findings& findings_;
  std::set<std::string> known_;
};

}  // namespace yoke::flow::pyfr
