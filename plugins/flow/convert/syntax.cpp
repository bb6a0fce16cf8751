#include "convert/syntax.hpp"

#include <fmt/format.h>

#include <map>

#include "convert/section.hpp"

namespace yoke::flow::pyfr {
namespace {

using Kind = Token::Kind;

/// With the number of arguments: those that mean the same in a deck as in PyFR's NumPy and C.
const std::map<std::string, int> functions = {
    {"abs", 1},  {"acos", 1}, {"asin", 1}, {"atan", 1},  {"atan2", 2}, {"ceil", 1},  {"cos", 1},
    {"cosh", 1}, {"erf", 1},  {"exp", 1},  {"floor", 1}, {"log", 1},   {"log10", 1}, {"max", 2},
    {"min", 2},  {"pow", 2},  {"sin", 1},  {"sinh", 1},  {"sqrt", 1},  {"tan", 1},   {"tanh", 1}};

/// Within a deck's 100, with room for the brackets that a conversion adds.
constexpr int max_nesting = 90;

class Checker {
 public:
  Checker(Tokens::const_iterator first, Tokens::const_iterator last) : at_(first), last_(last) {}

  Syntax check() {
    const Binding binding = sum(0);
    if (at_ != last_) fail_at_token();
    return {binding, problem_};
  }

 private:
  void fail(const std::string& problem) {
    if (problem_.empty()) problem_ = problem;
    at_ = last_;
  }

  void fail_at_token() {
    if (at_ == last_) return fail("the expression ends too soon");
    if (static_cast<unsigned char>(at_->text[0]) > 127) return fail("the expression has a character that is not ASCII");
    fail(fmt::format("unexpected \"{:.24}\"; the operators are + - * / and pow(a, b)", at_->text));
  }

  bool take(const char* symbol) {
    if (at_ == last_ || at_->text != symbol) return false;
    ++at_;
    return true;
  }

  Binding sum(int nesting) {
    Binding binding = product(nesting);
    for (; take("+") || take("-"); binding = Binding::Sum) product(nesting);
    return binding;
  }

  Binding product(int nesting) {
    Binding binding = Binding::Operand;
    for (operand(nesting); take("*") || take("/"); binding = Binding::Product) operand(nesting);
    return binding;
  }

  void operand(int nesting) {
    if (nesting > max_nesting) return fail(fmt::format("this nests beyond the limit of {} levels", max_nesting));
    if (take("+") || take("-")) return operand(nesting + 1);
    if (take("(")) return arguments("(", 1, nesting);
    if (at_ == last_ || at_->kind == Kind::Symbol) return fail_at_token();
    const Token& token = *at_++;
    if (token.kind == Kind::Number && !parse_number(token.text)) fail("a number is beyond the range of a double");
    if (token.kind != Kind::Function) return;
    if (functions.count(token.text) == 0) return fail(fmt::format("Yoke has no function \"{:.80}\"", token.text));
    if (!take("(")) return fail_at_token();
    arguments(token.text, functions.at(token.text), nesting);
  }

  void arguments(const std::string& function, int count, int nesting) {
    sum(nesting + 1);
    for (--count; function != "(" && take(","); --count) sum(nesting + 1);
    if (!take(")")) fail_at_token();
    if (count != 0) fail(function + " has the wrong number of arguments");
  }

  Tokens::const_iterator at_, last_;
  std::string problem_;
};

}  // namespace

Syntax check_syntax(Tokens::const_iterator first, Tokens::const_iterator last) { return Checker(first, last).check(); }

bool can_be_bracketed(const Tokens& whole, Tokens::const_iterator first, Tokens::const_iterator last) {
  const Syntax syntax = check_syntax(first, last);
  if (!syntax.problem.empty() || (first != whole.begin() && first[-1].ends_operand())) return false;
  bool is_negated = false;
  for (; first != whole.begin() && (first[-1].text == "+" || first[-1].text == "-"); --first) {
    is_negated = is_negated || first[-1].text == "-";
  }
  const std::string before = first == whole.begin() ? "" : first[-1].text;
  const std::string after = last == whole.end() ? "" : last->text;
  if (syntax.binding == Binding::Operand) return true;
  if (syntax.binding == Binding::Product) return before != "/";
  return !is_negated && before != "*" && before != "/" && after != "*" && after != "/";
}

}  // namespace yoke::flow::pyfr
