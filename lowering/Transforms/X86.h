#ifndef FMATHC_LOWERING_TRANSFORMS_X86_H
#define FMATHC_LOWERING_TRANSFORMS_X86_H

#include "lowering/Dialect/FMath.h"
#include "lowering/Dialect/Vectors.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace fmathc {

/// Calls an x86 intrinsic that returns the type of its first argument, and
/// keeps as many lanes as `shape` has.
inline mlir::Value callX86(mlir::ImplicitLocOpBuilder &builder,
                           const llvm::Twine &name, mlir::Type shape,
                           mlir::ValueRange arguments) {
  mlir::Value result = mlir::LLVM::CallIntrinsicOp::create(
                           builder, arguments.front().getType(),
                           builder.getStringAttr("llvm.x86." + name), arguments)
                           .getResult(0);
  if (isa<mlir::VectorType>(shape))
    return sliceLanes(builder, result, 0, laneCount(shape));
  return mlir::vector::ExtractOp::create(builder, result, 0);
}

} // namespace fmathc

#endif // FMATHC_LOWERING_TRANSFORMS_X86_H
