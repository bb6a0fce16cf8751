#include "deck/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

namespace yoke {
namespace {

// Aliases can make a short text into a huge or endless tree.
constexpr int max_depth = 32;
constexpr int max_nodes = 100'000;
constexpr std::size_t max_text_bytes = std::size_t{16} << 20;

[[noreturn]] void refuse_size(const Location& where) {
  throw InputError(where, "the deck is too large or too deeply nested",
                   fmt::format("With its aliases expanded, a deck may have {} levels, {} values and 16 MiB of text.",
                               max_depth, max_nodes));
}

/// At a comma outside all brackets, yaml-cpp stays where it is and reads empty documents without end.
class StallDetector : public YAML::EventHandler {
 public:
  static void check(const std::string& text) {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    for (StallDetector detector; parser.HandleNextDocument(detector);) {
    }
  }

 private:
  using Mark = YAML::Mark;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(const Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, "nothing can start with this character");
  }
  void OnDocumentEnd() override {}
  void OnNull(const Mark&, YAML::anchor_t) override {}
  void OnAlias(const Mark&, YAML::anchor_t) override {}
  void OnScalar(const Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnMapEnd() override {}

  int last_start_ = -1;
};

class TreeBuilder {
 public:
  explicit TreeBuilder(bool in_file) : in_file_(in_file) {}

  void parse(const std::string& text, DeckNode& node) {
    std::vector<YAML::Node> documents;
    try {
      StallDetector::check(text);
      documents = YAML::LoadAll(text);
    } catch (const YAML::DeepRecursion& error) {
      refuse_size(place(node, error.mark));
    } catch (const YAML::Exception& error) {
      throw InputError(
          place(node, error.mark), "this is not valid YAML: " + error.msg,
          "Use plain spaces, not tabs or no-break ones; close every bracket; put quotes round a value that holds "
          "\": \" or starts with * or &.");
    }
    documents.erase(std::remove_if(documents.begin(), documents.end(), [](const auto& one) { return one.IsNull(); }),
                    documents.end());
    if (documents.size() > 1) {
      throw InputError(place(node, documents[1].Mark()), "a second YAML document starts here",
                       "A deck is one document: remove the --- line above.");
    }
    if (documents.empty()) return;
    node.location = place(node, documents[0].Mark());
    copy(documents[0], node, 0);
  }

 private:
  Location place(const DeckNode& parent, const YAML::Mark& mark) const {
    if (!in_file_ || mark.is_null()) return parent.location;
    return {parent.location.file, mark.line + 1, mark.column + 1};
  }

  void copy(const YAML::Node& source, DeckNode& node, int depth) {
    if (source.IsScalar()) {
      node.shape = DeckNode::Shape::Scalar;
      node.scalar = source.Scalar();
    }
    text_bytes_ += node.dotted_path.size() + node.scalar.size();
    if (depth > max_depth || ++nodes_ > max_nodes || text_bytes_ > max_text_bytes) refuse_size(node.location);
    if (source.IsSequence()) copy_list(source, node, depth);
    if (source.IsMap()) copy_map(source, node, depth);
  }

  void copy_list(const YAML::Node& source, DeckNode& node, int depth) {
    node.shape = DeckNode::Shape::List;
    for (const YAML::Node& item : source) {
      DeckNode child = node.blank_child(std::to_string(node.children.size()));
      child.location = place(node, item.Mark());
      copy(item, child, depth + 1);
      node.children.push_back(std::move(child));
    }
  }

  void copy_map(const YAML::Node& source, DeckNode& node, int depth) {
    node.shape = DeckNode::Shape::Map;
    std::map<std::string, std::int64_t> first_lines;
    std::vector<DeckNode> merged;
    for (const auto& entry : source) {
      if (is_merge(entry.first, entry.second)) {
        add_merged_maps(entry.second, node, depth, merged);
        continue;
      }
      DeckNode child = node.blank_child(entry.first.IsScalar() ? entry.first.Scalar() : "");
      child.location = place(node, entry.first.Mark());
      child.in_braces = source.Style() == YAML::EmitterStyle::Flow;
      if (child.key.empty()) child.fail("a key must be a name", "Write it as  name: value");
      const auto [first, is_new] = first_lines.emplace(child.key, child.location.line);
      if (!is_new) {
        child.fail(in_file_ ? fmt::format("this key is repeated from line {}", first->second) : "this key is repeated",
                   "Keep one of the two.");
      }
      copy(entry.second, child, depth + 1);
      node.children.push_back(std::move(child));
    }
    // A map's own keys win, and then the earlier of the merged maps. Merged keys go first, where the map can use them.
    std::vector<DeckNode> added;
    for (DeckNode& map : merged) {
      for (DeckNode& child : map.children) {
        if (first_lines.emplace(child.key, 0).second) added.push_back(std::move(child));
      }
    }
    node.children.insert(node.children.begin(), added.begin(), added.end());
  }

  /// YAML's `<<: *anchor`. In quotes it is a key like any other.
  static bool is_merge(const YAML::Node& key, const YAML::Node& value) {
    return key.IsScalar() && key.Scalar() == "<<" && key.Tag() != "!" && !value.IsScalar();
  }

  void add_merged_maps(const YAML::Node& source, const DeckNode& into, int depth, std::vector<DeckNode>& merged) {
    for (std::size_t k = 0; k < (source.IsSequence() ? source.size() : 1); ++k) {
      const YAML::Node map = source.IsSequence() ? source[k] : source;
      DeckNode& copied = merged.emplace_back(into.blank_child(""));
      copied.dotted_path = into.dotted_path;
      if (!map.IsMap()) copied.fail("<< merges only blocks of keys", "Write it as  <<: *anchor  or  <<: [*one, *two]");
      copy(map, copied, depth + 1);
    }
  }

  bool in_file_;
  int nodes_ = 0;
  std::size_t text_bytes_ = 0;
};

/// The child that the start of `path` names, made if there is none. Keys of `expect` hold dots themselves.
DeckNode& descend(DeckNode& parent, const std::string& path, const Location& where) {
  for (DeckNode& child : parent.children) {
    if (path == child.key || path.rfind(child.key + ".", 0) == 0) return child;
  }
  DeckNode child = parent.blank_child(path.substr(0, path.find('.')));
  child.location = where;
  if (child.key.empty()) child.fail("the path has an empty part", "Write it as  --set flow.time.end=2");
  if (parent.shape == DeckNode::Shape::Scalar || parent.shape == DeckNode::Shape::List) {
    child.fail(fmt::format("{} has no such part", parent.dotted_path),
               fmt::format("Replace the whole of it:  --set {}=VALUE", parent.dotted_path));
  }
  parent.shape = DeckNode::Shape::Map;
  return parent.children.emplace_back(std::move(child));
}

YAML::Node to_yaml(const DeckNode& node) {
  if (node.shape == DeckNode::Shape::Empty) return {};
  if (node.shape == DeckNode::Shape::Scalar) return YAML::Node(node.scalar);
  const bool is_list = node.shape == DeckNode::Shape::List;
  YAML::Node yaml(is_list ? YAML::NodeType::Sequence : YAML::NodeType::Map);
  if (is_list || node.children.empty()) yaml.SetStyle(YAML::EmitterStyle::Flow);
  for (const DeckNode& child : node.children) {
    if (is_list) {
      yaml.push_back(to_yaml(child));
    } else {
      yaml.force_insert(child.key, to_yaml(child));
    }
  }
  return yaml;
}

}  // namespace

std::string yaml_document(const DeckNode& node) { return YAML::Dump(to_yaml(node)); }

std::string yaml_on_one_line(const DeckNode& node) {
  if (node.shape == DeckNode::Shape::Empty) return "null";
  YAML::Emitter emitter;
  emitter << YAML::Flow << to_yaml(node);
  return emitter.c_str();
}

void parse_yaml_file(std::string text, DeckNode& node) {
  // YAML allows lines that end in CR alone, and yaml-cpp does not.
  if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
  TreeBuilder(true).parse(text, node);
}

void parse_yaml_value(const std::string& text, DeckNode& node) { TreeBuilder(false).parse(text, node); }

void apply_override(const std::string& assignment, DeckNode& root) {
  // Every node of the value gets a copy of this.
  constexpr std::size_t max_shown = 200;
  const Location where{"--set " + assignment.substr(0, max_shown) + (assignment.size() > max_shown ? "..." : "")};
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw InputError(where, "there is no =", "Write it as  --set flow.time.end=2");
  std::string path = assignment.substr(0, equals);
  if (std::count(path.begin(), path.end(), '.') >= max_depth) {
    throw InputError(where, "the path is too long", fmt::format("A deck may have {} levels.", max_depth));
  }
  DeckNode* node = &descend(root, path, where);
  while (path.size() > node->key.size()) {
    path.erase(0, node->key.size() + 1);
    node = &descend(*node, path, where);
  }
  node->shape = DeckNode::Shape::Empty;
  node->scalar.clear();
  node->children.clear();
  node->in_braces = false;
  node->location = where;
  parse_yaml_value(assignment.substr(equals + 1), *node);
}

}  // namespace yoke
