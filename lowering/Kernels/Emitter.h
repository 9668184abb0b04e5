// Turns the operations of a kernel into MLIR. Lanes.h puts types on top.

#ifndef FMATHC_LOWERING_KERNELS_EMITTER_H
#define FMATHC_LOWERING_KERNELS_EMITTER_H

#include "lowering/Dialect/Features.h"

#include "mlir/IR/Value.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir {
class ImplicitLocOpBuilder;
class ValueRange;
} // namespace mlir

namespace fmathc {

enum class Element : uint8_t { Bool, I32, U32, I64, U64, F32, F64 };

enum class Opcode : uint8_t {
  // clang-format off
  Add, Subtract, Multiply, Divide, Negate, Abs, FusedMulAdd,
  Root, InverseRoot, RoundEven,
  And, Or, Xor, ShiftLeft, ShiftRight, Min, Max,
  Less, LessOrEqual, Equal, Select,
  Convert, Reinterpret, Scale, Exponent, Significand, CentredSignificand,
  // clang-format on
};

/// One value of a kernel: a scalar, or lanes in one or more vector registers.
/// Each operation is emitted for all registers in turn, which keeps several
/// in flight. A constant has no registers.
struct Pack {
  Element element = Element::Bool;
  uint64_t constantBits = 0;
  llvm::SmallVector<mlir::Value, 4> registers;
};

using Packs = llvm::SmallVector<Pack, 2>;

/// While one lives, it receives the operations on Lanes.
class Emitter {
public:
  /// For a kernel on `type`, a float or a double or a vector of them.
  Emitter(mlir::ImplicitLocOpBuilder &builder, Features features,
          unsigned registerBits, mlir::Type type);
  /// For the same lanes in another type.
  Emitter(const Emitter &outer, Element element);
  Emitter(const Emitter &) = delete;
  ~Emitter();

  static Emitter &current();

  bool has(Features wanted) const {
    return bitEnumContainsAll(features, wanted);
  }
  bool isScalar() const;

  /// Deals a value of the kernel's type out to registers, and collects it
  /// again.
  Pack split(mlir::Value value);
  mlir::Value join(const Pack &pack);

  /// A value of `other`'s kernel, converted to the type of this one.
  Pack takeOver(const Pack &pack, Emitter &other);

  static Pack emit(Opcode opcode, Element result,
                   llvm::ArrayRef<const Pack *> operands);

  /// One register that combines all the registers of `pack`.
  Pack mergeRegisters(Opcode opcode, const Pack &pack);

  Packs lookup(Element element, llvm::ArrayRef<uint64_t> tableBits,
               size_t columns, const Pack &index);

  // Branches.h explains these. Merged conditions are one register.
  Packs rarely(const Pack &merged, llvm::ArrayRef<Pack> usual,
               llvm::function_ref<Packs()> rare);
  Packs choose(const Pack &mask, llvm::function_ref<Packs()> ifSet,
               llvm::function_ref<Packs()> ifClear);
  Packs outOfLine(llvm::StringRef name, llvm::ArrayRef<Pack> inputs,
                  llvm::function_ref<Packs(llvm::ArrayRef<Pack>)> body);
  Packs
  repeat(llvm::ArrayRef<Pack> inputs,
         llvm::function_ref<std::pair<Pack, Packs>(llvm::ArrayRef<Pack>)> step);

private:
  mlir::Type typeOf(Element element) const;
  mlir::Value registerOf(const Pack &pack, size_t index);
  llvm::SmallVector<mlir::Value> allRegisters(llvm::ArrayRef<Pack> packs);
  Packs refill(llvm::ArrayRef<Pack> shapes, mlir::ValueRange registers) const;
  Packs enter(mlir::Region &region, llvm::ArrayRef<Pack> arguments);

  mlir::ImplicitLocOpBuilder &builder;
  Features features;
  unsigned registerBits;
  mlir::Type wholeType, registerType;
  size_t registerCount;
  Emitter *outer;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_EMITTER_H
