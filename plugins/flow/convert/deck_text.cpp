#include "convert/deck_text.hpp"

#include <algorithm>
#include <cctype>

namespace yoke::flow::pyfr {
namespace {

constexpr std::size_t line_width = 100;

/// Gives the width that the node takes on one line, which is too much for one that should have lines of its own.
std::size_t choose_style(YAML::Node node, std::size_t indent, std::size_t key_width) {
  // Inside braces a comma would need quotes.
  if (node.IsScalar()) return node.Scalar().find(',') == std::string::npos ? node.Scalar().size() : line_width;
  std::size_t width = 0;
  bool holds_maps = false;
  for (const auto& child : node) {
    const YAML::Node value = node.IsMap() ? child.second : child;
    const std::size_t key = node.IsMap() ? child.first.Scalar().size() + 2 : 0;
    width += key + choose_style(value, indent + 2, key) + 2;
    holds_maps = holds_maps || value.IsMap();
  }
  const bool fits = !holds_maps && indent + key_width + width <= line_width;
  node.SetStyle(fits || node.IsSequence() ? YAML::EmitterStyle::Flow : YAML::EmitterStyle::Block);
  return fits ? width : line_width;
}

}  // namespace

std::string deck_text(const std::vector<std::string>& comments, const YAML::Node& deck) {
  choose_style(deck, 0, 0);
  YAML::Emitter emitter;
  for (std::string comment : comments) {
    // A comment may quote a name, and a line break in that would end it.
    std::replace_if(
        comment.begin(), comment.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
    emitter << YAML::Comment(comment) << YAML::Newline;
  }
  emitter << deck << YAML::Newline;
  return {emitter.c_str(), emitter.size()};
}

}  // namespace yoke::flow::pyfr
