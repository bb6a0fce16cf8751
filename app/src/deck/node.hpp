#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include <yoke/error.hpp>
#include <yoke/option.hpp>

namespace yoke {

/// A deck as a tree, in which every node knows where it was written.
struct DeckNode {
  enum class Shape { Empty, Scalar, List, Map };

  Shape shape = Shape::Empty;
  std::string key;
  std::string dotted_path;
  Location location;
  std::string scalar;
  std::vector<DeckNode> children;
  std::filesystem::path folder;  ///< What a path in `scalar` is relative to.
  bool in_braces = false;        ///< An entry of a map written as {a: 1, b: 2}.
  // Validation takes these two from the declaration.
  Option::Type type = Option::Type::Expression;
  bool stopping_rule = false;
  bool is_default = false;  ///< Validation filled it in.

  const DeckNode* find(const std::string& name) const;
  DeckNode* find(const std::string& name);
  /// An empty node for the key or index `name` below this one, placed where this one is.
  DeckNode blank_child(const std::string& name) const;

  bool is_text() const {
    return type == Option::Type::Text || type == Option::Type::Path || type == Option::Type::Choice;
  }
  std::optional<double> as_number() const;
  std::optional<bool> as_boolean() const;

  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const;
};

}  // namespace yoke
