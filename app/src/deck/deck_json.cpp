#include "deck/deck_json.hpp"

#include <cmath>

namespace yoke {

nlohmann::ordered_json json_of(const DeckNode& node) {
  using Tree = nlohmann::ordered_json;
  if (const auto number = node.as_number(); number && !node.is_text())
    return node.type == Option::Type::Integer ? Tree(std::llround(*number)) : Tree(*number);
  if (const auto truth = node.as_boolean(); truth && !node.is_text()) return *truth;
  if (node.shape == DeckNode::Shape::Scalar) return node.scalar;
  Tree json = node.shape == DeckNode::Shape::List ? Tree::array() : Tree::object();
  for (const DeckNode& child : node.children) {
    if (json.is_array()) {
      json.push_back(json_of(child));
    } else {
      // The keys differ already, and `[]` would compare each with all before it.
      json.get_ref<Tree::object_t&>().emplace_back(child.key, json_of(child));
    }
  }
  return json;
}

}  // namespace yoke
