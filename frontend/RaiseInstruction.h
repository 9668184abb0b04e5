// The MLIR form of single LLVM types, constants and instructions.

#ifndef FMATHC_FRONTEND_RAISEINSTRUCTION_H
#define FMATHC_FRONTEND_RAISEINSTRUCTION_H

#include "mlir/IR/Builders.h"

namespace llvm {
class CallInst;
class Constant;
class Instruction;
class TargetLibraryInfo;
class Type;
} // namespace llvm

namespace fmathc {

struct MathFunction;

/// The function of MathFunctions.def that `call` is, with or without
/// permission.
const MathFunction *functionOfCall(const llvm::CallInst &call,
                                   const llvm::TargetLibraryInfo &library);

/// `!fmath.opaque` for a type outside the subset.
mlir::Type raiseType(llvm::Type *type, mlir::MLIRContext *context);

/// Null for anything but a number, or a vector of one number.
mlir::TypedAttr raiseConstant(llvm::Constant &constant,
                              mlir::MLIRContext *context);

/// `operands` are the instruction's own, or a call's arguments. Of a
/// terminator, this raises what it computes and not where it goes.
mlir::Operation *raiseInstruction(llvm::Instruction &instruction,
                                  mlir::ValueRange operands,
                                  const llvm::TargetLibraryInfo &library,
                                  mlir::ImplicitLocOpBuilder &builder);

} // namespace fmathc

#endif // FMATHC_FRONTEND_RAISEINSTRUCTION_H
