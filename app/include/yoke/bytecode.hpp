#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <yoke/split_mix.hpp>

namespace yoke {

// clang-format off
enum class Opcode : std::uint8_t {
  Constant, Input, Output, End,
  Add, Subtract, Multiply, Divide, Power, Negate,
  Less, LessEqual, Equal, NotEqual, Select, Min, Max,
  Abs, Sign, Floor, Ceil, Sqrt, Exp, Log, Log10, Erf,
  Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh,
  PlaceKey, Random
};
// clang-format on

/// One step of a register machine. Input reads `inputs[a]`; Output writes register a to `outputs[b]`.
struct Instruction {
  Opcode opcode = Opcode::End;
  std::uint8_t target = 0;
  std::uint8_t a = 0;
  std::uint8_t b = 0;
  std::uint8_t c = 0;
  double constant = 0;
};

inline constexpr int bytecode_registers = 64;

/// Folds a number into a key.
YOKE_HOST_DEVICE inline std::uint64_t mixed_key(std::uint64_t key, double number) {
  int exponent = 0;
  const double fraction = std::isfinite(number) ? std::frexp(number, &exponent) : 0;
  return folded(folded(key, static_cast<std::int64_t>(fraction * 0x1p53)), exponent);
}

/// A number that stands for a place. It rounds the place to nine digits, so that round-off does not change it, on a
/// grid whose lines avoid round numbers.
YOKE_HOST_DEVICE inline double place_key(double x, double y, double z) {
  int exponent = 0;
  std::frexp(M_SQRT2 * std::fmax(std::fmax(std::fabs(x), std::fabs(y)), std::fmax(std::fabs(z), 1e-3)), &exponent);
  const double scale = std::ldexp(M_SQRT2, 30 - exponent);
  const std::uint64_t key = mixed_key(mixed_key(0, exponent), std::round(x * scale));
  return unit_interval(mixed_key(mixed_key(key, std::round(y * scale)), std::round(z * scale)));
}

YOKE_HOST_DEVICE inline double apply(Opcode opcode, double a, double b, double c) {
  switch (opcode) {
    case Opcode::Add: return a + b;
    case Opcode::Subtract: return a - b;
    case Opcode::Multiply: return a * b;
    case Opcode::Divide: return a / b;
    case Opcode::Power: return std::pow(a, b);
    case Opcode::Negate: return -a;
    case Opcode::Less: return a < b ? 1 : 0;
    case Opcode::LessEqual: return a <= b ? 1 : 0;
    case Opcode::Equal: return a == b ? 1 : 0;
    case Opcode::NotEqual: return a != b ? 1 : 0;
    case Opcode::Select: return a != 0 ? b : c;
    case Opcode::Min: return a < b || std::isnan(a) ? a : b;
    case Opcode::Max: return a > b || std::isnan(a) ? a : b;
    case Opcode::Abs: return std::fabs(a);
    case Opcode::Sign: return a > 0 ? 1 : a < 0 ? -1 : a;
    case Opcode::Floor: return std::floor(a);
    case Opcode::Ceil: return std::ceil(a);
    case Opcode::Sqrt: return std::sqrt(a);
    case Opcode::Exp: return std::exp(a);
    case Opcode::Log: return std::log(a);
    case Opcode::Log10: return std::log10(a);
    case Opcode::Erf: return std::erf(a);
    case Opcode::Sin: return std::sin(a);
    case Opcode::Cos: return std::cos(a);
    case Opcode::Tan: return std::tan(a);
    case Opcode::Asin: return std::asin(a);
    case Opcode::Acos: return std::acos(a);
    case Opcode::Atan: return std::atan(a);
    case Opcode::Atan2: return std::atan2(a, b);
    case Opcode::Sinh: return std::sinh(a);
    case Opcode::Cosh: return std::cosh(a);
    case Opcode::Tanh: return std::tanh(a);
    case Opcode::PlaceKey: return place_key(a, b, c);
    case Opcode::Random: return unit_interval(mixed_key(mixed_key(0, a), b));
    default: return a;
  }
}

/// Runs a program from `Scope::compile`, on the host or in a kernel.
YOKE_HOST_DEVICE inline void evaluate(const Instruction* program, const double* inputs, double* outputs) {
  double registers[bytecode_registers];
  registers[0] = 0;  // Unused operands name it.
  for (Instruction step = *program; step.opcode != Opcode::End; step = *++program) {
    switch (step.opcode) {
      case Opcode::Constant: registers[step.target] = step.constant; break;
      case Opcode::Input: registers[step.target] = inputs[step.a]; break;
      case Opcode::Output: outputs[step.b] = registers[step.a]; break;
      default: registers[step.target] = apply(step.opcode, registers[step.a], registers[step.b], registers[step.c]);
    }
  }
}

inline constexpr int bytecode_batch_size = 32;
/// One input or output of a program, at that many points.
using BytecodeBatch = std::array<double, bytecode_batch_size>;

/// Gives what `evaluate` would at each point, on the host alone. It is faster, since it decodes each instruction once.
void evaluate_batch(const Instruction* program, const BytecodeBatch* inputs, BytecodeBatch* outputs);

}  // namespace yoke
