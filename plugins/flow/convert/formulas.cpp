#include "convert/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "convert/syntax.hpp"

namespace yoke::flow::pyfr {
namespace {

/// Gives the first fault, or "".
std::string rename_variables(Tokens& tokens, Variables variables, Names& names) {
  for (Token& token : tokens) {
    if (token.kind != Token::Kind::Variable) continue;
    const auto name = names.translate(token.text, variables);
    if (!name && names.is_constant(token.text)) return fmt::format("the constant {} is not a plain number", token.text);
    if (!name) return fmt::format("\"{:.80}\" is not a constant, or a variable that is known here", token.text);
    token.text = *name;
  }
  return "";
}

}  // namespace

std::string translate_formula(Section& section, const std::string& key, Variables variables, Names& names) {
  const Expansion* expansion = section.require(key);
  if (expansion == nullptr) return "0";
  Tokens tokens = tokenise(expansion->text);
  std::string problem = check_syntax(tokens.begin(), tokens.end()).problem;
  if (problem.empty()) problem = rename_variables(tokens, variables, names);
  if (!problem.empty()) {
    section.refuse(key, problem);
    return "0";
  }

  Tokens result;
  auto copied = tokens.cbegin();
  for (const Expansion::Reference& reference : expansion->references) {
    const auto first =
        std::partition_point(copied, tokens.cend(), [&](auto& one) { return one.end <= reference.begin; });
    const auto last = std::partition_point(first, tokens.cend(), [&](auto& one) { return one.begin < reference.end; });
    // It may be a piece of a token, as in 1e-%(digits)s.
    if (first == last || first->begin < reference.begin || last[-1].end > reference.end) continue;
    if (!can_be_bracketed(tokens, first, last)) continue;
    const std::string name = names.define(reference.key, translate_formula(section, reference.key, variables, names));
    result.insert(result.end(), copied, first);
    result.push_back({Token::Kind::Variable, name, reference.begin, reference.end});
    copied = last;
  }
  result.insert(result.end(), copied, tokens.cend());
  return spell(result);
}

}  // namespace yoke::flow::pyfr
