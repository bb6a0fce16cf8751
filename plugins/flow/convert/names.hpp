#pragma once

#include <yaml-cpp/yaml.h>

#include "convert/section.hpp"

namespace yoke::flow::pyfr {

/// The variables that PyFR offers an expression besides its constants. Each has those before it, but for the last,
/// which has primitive variables in place of conserved ones.
enum class Variables { None, Position, Time, Conserved, PrimitiveAndGradients };

/// Names that are given out once each.
class UniqueNames {
 public:
  /// The wish, with _2, _3 and so on if that is taken.
  std::string take(const std::string& wish);

 private:
  std::map<std::string, int> uses_;
};

/// What the names in PyFR's expressions are called in the deck, and the `define` entries that this needs.
class Names {
 public:
  explicit Names(int dim);

  /// `in_gas` has the deck's names of the constants that went to `gas`.
  void read_constants(Section& constants, const std::map<std::string, std::string>& in_gas);
  /// Nothing if it is neither one of the variables nor a constant that is a number.
  std::optional<std::string> translate(const std::string& name, Variables variables);
  bool is_constant(const std::string& name) const { return constants_.count(name) > 0; }
  /// Gives a formula a name that is as near to the key as it can be.
  std::string define(const std::string& key, const std::string& formula);
  YAML::Node definitions() const;

  std::vector<std::string> velocities() const;
  std::vector<std::string> gradients() const;

 private:
  struct Constant {
    std::string name;  ///< In the deck.
    std::optional<double> value;
    bool is_in_gas = false;
    bool is_used = false;
  };

  int dim_;
  std::map<Variables, std::set<std::string>> visible_;
  UniqueNames names_;
  std::map<std::string, Constant> constants_;
  std::vector<std::string> constant_order_;
  std::vector<std::pair<std::string, std::string>> definitions_;
  std::map<std::pair<std::string, std::string>, std::string> defined_;  ///< By key and formula.
};

}  // namespace yoke::flow::pyfr
