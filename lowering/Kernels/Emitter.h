// Turns the operations of a kernel into MLIR. Lanes.h puts types on top.

#ifndef FMATHC_LOWERING_KERNELS_EMITTER_H
#define FMATHC_LOWERING_KERNELS_EMITTER_H

#include "lowering/Dialect/Features.h"

#include "mlir/IR/Value.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir {
class ImplicitLocOpBuilder;
} // namespace mlir

namespace fmathc {

class Emitter;

enum class Element : uint8_t { Bool, I32, U32, I64, U64, F32, F64 };

enum class Opcode : uint8_t {
  // clang-format off
  Add, Subtract, Multiply, Divide, Negate, Abs, Root, FusedMulAdd,
  And, Or, Xor, ShiftLeft, ShiftRight, Max,
  Less, Equal, Unequal, Select,
  Convert, Reinterpret, Scale, Exponent, Significand,
  // clang-format on
};

/// One value of a kernel: a scalar, or lanes in one or more vector registers.
/// Each operation is emitted for all registers in turn, which keeps several
/// in flight. A constant has no emitter until it meets another value.
struct Pack {
  Element element = Element::Bool;
  uint64_t constantBits = 0;
  Emitter *emitter = nullptr;
  llvm::SmallVector<mlir::Value, 4> registers;
};

using Packs = llvm::SmallVector<Pack, 2>;

class Emitter {
public:
  Emitter(mlir::ImplicitLocOpBuilder &builder, Features features,
          unsigned registerBits)
      : builder(builder), features(features), registerBits(registerBits) {}

  bool has(Features wanted) const {
    return bitEnumContainsAll(features, wanted);
  }

  /// Deals a float scalar or vector out to registers, and collects it again.
  Pack split(mlir::Value value);
  mlir::Value join(const Pack &pack);

  /// At least one of the operands is not a constant.
  static Pack emit(Opcode opcode, Element result,
                   llvm::ArrayRef<Pack> operands);

  Pack lookup(Element element, llvm::ArrayRef<uint32_t> tableBits,
              const Pack &index);

  /// One register that holds the `or` of all the registers of `pack`.
  Pack orRegisters(const Pack &pack);

  /// `mask` is one register.
  Packs rarely(const Pack &mask, llvm::ArrayRef<Pack> usual,
               llvm::function_ref<Packs()> rare);

  /// Calls `body`, which is emitted once as a cold function of this name, and
  /// gives results of the same types as its inputs.
  Packs outOfLine(llvm::StringRef name, llvm::ArrayRef<Pack> inputs,
                  llvm::function_ref<Packs(llvm::ArrayRef<Pack>)> body);

private:
  mlir::Type typeOf(Element element, mlir::Value shape) const;
  mlir::Value registerOf(const Pack &pack, size_t index, mlir::Value shape);
  mlir::Value emitOne(Opcode opcode, Element from, Element to,
                      llvm::ArrayRef<mlir::Value> operands);
  mlir::Value convert(mlir::Value value, Element from, Element to);

  mlir::ImplicitLocOpBuilder &builder;
  Features features;
  unsigned registerBits;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_EMITTER_H
