#pragma once

#include "load/deck.hpp"

namespace yoke {

/// How a deck differs from an earlier one, in the keys that can bear on its results.
struct DeckChanges {
  std::vector<std::string> keys;  ///< As dotted paths.
  bool only_stopping_rules = true;
};

/// `earlier` is a resolved deck, as YAML or JSON.
DeckChanges changes_since(const std::string& earlier, const Deck& deck);

}  // namespace yoke
