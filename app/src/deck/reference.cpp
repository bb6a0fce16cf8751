#include "deck/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace yoke {
namespace {

using Type = Option::Type;

std::string describe_range(const Option& option) {
  if (option->minimum == option->maximum) return fmt::format(" {}", option->minimum);
  if (std::isfinite(option->maximum)) {
    return fmt::format("{} {} to {}", option->type == Type::List ? "" : " from", option->minimum, option->maximum);
  }
  if (!std::isfinite(option->minimum)) return "";
  if (option->minimum_excluded) return fmt::format(" above {}", option->minimum);
  return fmt::format("{} at least {}", option->type == Type::List ? "" : " of", option->minimum);
}

std::string describe_default(const Option& option) {
  if (option->default_yaml) return *option->default_yaml;
  if (!option.required()) return "optional";
  return option->replaced_by.empty() ? "required" : "required without " + option->replaced_by;
}

struct Row {
  int depth;
  std::string name, path, type, fallback, help;
};

void collect_rows(const Option& parent, const std::string& prefix, int depth, std::vector<Row>& rows) {
  for (const Option& option : parent->children) {
    // A list's item and the forms of a value have no rows of their own, but their keys do.
    if (parent->type == Type::List || parent->type == Type::Either) {
      collect_rows(option, parent->type == Type::List ? prefix.substr(0, prefix.size() - 1) + "[]." : prefix, depth,
                   rows);
      continue;
    }
    Row row{depth, option->name, prefix + option->name, describe_type(option), describe_default(option), option->help};
    if (parent->type == Type::Map) row.fallback = "";
    if (parent->type == Type::Variant) {
      const std::string name = "type: " + option->name;
      row = {depth, name, fmt::format("{}{{{}}}", prefix.substr(0, prefix.size() - 1), name), "", "", option->help};
    }
    rows.push_back(row);
    collect_rows(option, parent->type == Type::Variant ? "." : row.path + ".", depth + 1, rows);
  }
}

}  // namespace

std::string describe_type(const Option& option) {
  switch (option->type) {
    case Type::Boolean: return "true or false";
    case Type::Integer: return "a whole number" + describe_range(option);
    case Type::Number: return "a number" + describe_range(option);
    case Type::Text: return option->name.empty() && !option->help.empty() ? option->help : "text";
    case Type::Choice:
      return fmt::format("{}{}", option->choices.size() > 1 ? "one of " : "", fmt::join(option->choices, ", "));
    case Type::Path: return "a path";
    case Type::Expression: return "an expression";
    case Type::List: {
      const std::string length = describe_range(option);
      return fmt::format("a list{}{}, each {}", length.empty() ? "" : " of", length,
                         describe_type(option->children[0]));
    }
    case Type::Map: return "a block of named entries";
    case Type::Group: return "a block of keys";
    case Type::Variant: return "a block with a type";
    case Type::Either: break;
  }
  std::vector<std::string> forms;
  for (const Option& form : option->children) forms.push_back(describe_type(form));
  return fmt::format("{}", fmt::join(forms, "; or "));
}

std::string options_as_text(const Option& group) {
  std::vector<Row> rows;
  collect_rows(group, "", 1, rows);
  std::string text = fmt::format("{}: {}\n", group->name, group->help);
  for (const Row& row : rows) {
    const std::string indent(static_cast<std::size_t>(2 * row.depth), ' ');
    text += fmt::format("{:<32} {}", indent + row.name, row.help);
    if (!row.type.empty()) text += fmt::format(" [{}{}{}]", row.type, row.fallback.empty() ? "" : "; ", row.fallback);
    text += '\n';
  }
  return text;
}

std::string options_as_markdown(const Option& group, const std::string& prefix) {
  std::vector<Row> rows;
  collect_rows(group, prefix, 0, rows);
  std::string text = "| key | value | default | meaning |\n|---|---|---|---|\n";
  for (const Row& row : rows) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", row.path, row.type, row.fallback, row.help);
  }
  return text;
}

}  // namespace yoke
