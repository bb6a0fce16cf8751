#include <yoke/bytecode.hpp>

namespace yoke {
namespace {

using Registers = std::array<BytecodeBatch, bytecode_registers>;

void apply_to_all(Opcode opcode, const Instruction& step, Registers& registers) {
  const BytecodeBatch& a = registers[step.a];
  const BytecodeBatch& b = registers[step.b];
  const BytecodeBatch& c = registers[step.c];
  BytecodeBatch result;
  for (int k = 0; k < bytecode_batch_size; ++k) result[k] = apply(opcode, a[k], b[k], c[k]);
  registers[step.target] = result;
}

}  // namespace

/// With all calls inlined, the loop of each opcode that is named here gets vector instructions.
[[gnu::flatten]] void evaluate_batch(const Instruction* program, const BytecodeBatch* inputs, BytecodeBatch* outputs) {
  Registers registers;
  registers[0].fill(0);  // Unused operands name it.
  for (Instruction step = *program; step.opcode != Opcode::End; step = *++program) {
    switch (step.opcode) {
      case Opcode::Constant: registers[step.target].fill(step.constant); break;
      case Opcode::Input: registers[step.target] = inputs[step.a]; break;
      case Opcode::Output: outputs[step.b] = registers[step.a]; break;
      case Opcode::Add: apply_to_all(Opcode::Add, step, registers); break;
      case Opcode::Subtract: apply_to_all(Opcode::Subtract, step, registers); break;
      case Opcode::Multiply: apply_to_all(Opcode::Multiply, step, registers); break;
      case Opcode::Divide: apply_to_all(Opcode::Divide, step, registers); break;
      case Opcode::Negate: apply_to_all(Opcode::Negate, step, registers); break;
      default: apply_to_all(step.opcode, step, registers);
    }
  }
}

}  // namespace yoke
