#include <array>
#include <cstdint>
#include <sstream>
#include <yoke/expression.hpp>

#include "deck/node.hpp"

/// Each line is an expression, which later lines know as a, b, c and so on.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace yoke;
  constexpr std::array<double, 4> inputs = {0.5, -2, 0, 1e300};
  std::istringstream lines(std::string(reinterpret_cast<const char*>(data), size));
  try {
    Scope scope({"x", "y", "z", "t"});
    std::vector<Value> expressions;
    std::string line;
    for (char name = 'a'; name < 't' && std::getline(lines, line); ++name) {
      const auto node = std::make_shared<DeckNode>();
      node->shape = DeckNode::Shape::Scalar;
      node->key = name;
      node->scalar = line;
      scope.define(expressions.emplace_back(node));
    }
    std::vector<double> outputs(expressions.size());
    evaluate(scope.compile(expressions, inputs.size()).code.data(), inputs.data(), outputs.data());
    for (const Value& expression : expressions) scope.constant(expression);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // A refusal is a right answer.
  }
  return 0;
}
