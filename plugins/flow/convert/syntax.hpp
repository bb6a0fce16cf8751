#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace yoke::flow::pyfr {

struct Token {
  enum class Kind { Number, Variable, Function, Symbol };

  Kind kind;
  std::string text;
  std::size_t begin, end;  ///< In the expression.

  bool ends_operand() const { return kind != Kind::Symbol || text == ")"; }
};

using Tokens = std::vector<Token>;

/// What holds an expression together outside all brackets.
enum class Binding { Sum, Product, Operand };

struct Syntax {
  Binding binding = Binding::Operand;
  std::string problem;  ///< Empty if it is an expression that a deck can take.
};

/// C's fabs, fmin and fmax get the deck's names.
Tokens tokenise(std::string_view expression);
Syntax check_syntax(Tokens::const_iterator first, Tokens::const_iterator last);
/// Whether brackets round these tokens would leave the value of the whole as it is.
bool can_be_bracketed(const Tokens& whole, Tokens::const_iterator first, Tokens::const_iterator last);
/// With even spacing, and no brackets round the whole.
std::string spell(const Tokens& tokens);

}  // namespace yoke::flow::pyfr
