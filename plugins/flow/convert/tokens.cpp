#include <algorithm>
#include <cctype>
#include <charconv>

#include "convert/syntax.hpp"

namespace yoke::flow::pyfr {
namespace {

using Kind = Token::Kind;

bool is_name_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

std::pair<Kind, std::size_t> first_token(std::string_view text) {
  if (std::isdigit(static_cast<unsigned char>(text[0])) != 0 || text[0] == '.') {
    double ignored = 0;
    const char* stop = std::from_chars(text.data(), text.data() + text.size(), ignored).ptr;
    if (stop != text.data()) return {Kind::Number, stop - text.data()};
  }
  if (!is_name_character(text[0])) return {Kind::Symbol, 1};
  return {Kind::Variable, std::find_if_not(text.begin(), text.end(), is_name_character) - text.begin()};
}

}  // namespace

Tokens tokenise(std::string_view expression) {
  Tokens tokens;
  for (std::size_t at = 0; (at = expression.find_first_not_of(" \t", at)) != expression.npos; at = tokens.back().end) {
    const auto [kind, length] = first_token(expression.substr(at));
    if (expression[at] == '(' && !tokens.empty() && tokens.back().kind == Kind::Variable) {
      Token& function = tokens.back();
      function.kind = Kind::Function;
      if (function.text == "fabs" || function.text == "fmin" || function.text == "fmax") function.text.erase(0, 1);
    }
    tokens.push_back({kind, std::string(expression.substr(at, length)), at, at + length});
  }
  return tokens;
}

std::string spell(const Tokens& tokens) {
  const bool is_bracketed =
      tokens.front().text == "(" && check_syntax(tokens.begin(), tokens.end()).binding == Binding::Operand;
  std::string text;
  bool follows_operand = false;
  for (auto token = tokens.begin() + (is_bracketed ? 1 : 0); token != tokens.end() - (is_bracketed ? 1 : 0); ++token) {
    const bool adds = follows_operand && (token->text == "+" || token->text == "-");
    text += adds ? " " + token->text + " " : token->text == "," ? ", " : token->text;
    follows_operand = token->ends_operand();
  }
  return text;
}

}  // namespace yoke::flow::pyfr
