#include "load/changes.hpp"

#include <algorithm>

#include "deck/yaml.hpp"

namespace yoke {
namespace {

/// However a number is spelt, and in whatever order the keys come.
bool is_same(const DeckNode& earlier, const DeckNode& now) {
  if (earlier.shape != now.shape || earlier.children.size() != now.children.size()) return false;
  if (now.as_number() && !now.is_text()) return earlier.as_number() == now.as_number();
  if (now.as_boolean() && !now.is_text()) return earlier.as_boolean() == now.as_boolean();
  return earlier.scalar == now.scalar &&
         std::all_of(now.children.begin(), now.children.end(), [&](const DeckNode& child) {
           const DeckNode* before = earlier.find(child.key);
           return before != nullptr && is_same(*before, child);
         });
}

/// Either may be absent.
void compare(const DeckNode* earlier, const DeckNode* now, DeckChanges& changes) {
  // A key that the earlier Yoke did not have keeps, by default, what that Yoke did.
  if (earlier == nullptr && now != nullptr && now->is_default) return;
  const auto is_map = [](const DeckNode* node) { return node != nullptr && node->shape == DeckNode::Shape::Map; };
  if (is_map(earlier) && is_map(now)) {
    for (const DeckNode& child : now->children) compare(earlier->find(child.key), &child, changes);
    for (const DeckNode& child : earlier->children) {
      if (now->find(child.key) == nullptr) compare(&child, nullptr, changes);
    }
  } else if (earlier == nullptr || now == nullptr ? earlier != now : !is_same(*earlier, *now)) {
    changes.keys.push_back((now != nullptr ? now : earlier)->dotted_path);
    changes.only_stopping_rules = changes.only_stopping_rules && now != nullptr && now->stopping_rule;
  }
}

}  // namespace

DeckChanges changes_since(const std::string& earlier, const Deck& deck) {
  DeckNode before;
  parse_yaml_value(earlier, before);
  DeckChanges changes;
  const std::string& solver = deck.solver.options->name;
  compare(before.find(solver), deck.tree->find(solver), changes);
  const DeckNode* backend = before.find("backend");
  compare(backend != nullptr ? backend->find("precision") : nullptr, deck.tree->find("backend")->find("precision"),
          changes);
  return changes;
}

}  // namespace yoke
