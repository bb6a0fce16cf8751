#pragma once

#include <map>
#include <set>

#include "deck/node.hpp"
#include "expression/graph.hpp"

namespace yoke {

/// Works out the numbers that a deck gives as expressions, such as 2*pi or 1/Re.
class Constants {
 public:
  /// Takes the names that the keys of this block give, with their defaults.
  void add_names(const std::vector<Option>& keys, const DeckNode& block);
  /// Throws InputError unless the node is an expression of constants.
  double evaluate(const DeckNode& node);

 private:
  ExpressionGraph::Id parse(const DeckNode& node);

  std::map<std::string, DeckNode> definitions_;
  std::set<std::string> being_parsed_;
  ExpressionGraph graph_{{}};
};

}  // namespace yoke
