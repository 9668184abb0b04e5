// What the passes share.

#ifndef FMATHC_LOWERING_TRANSFORMS_REWRITING_H
#define FMATHC_LOWERING_TRANSFORMS_REWRITING_H

#include "lowering/Dialect/FMath.h"

#include "mlir/IR/Remarks.h"

namespace fmathc {

inline mlir::remark::RemarkOpts remarkOf(llvm::StringRef pass,
                                         llvm::StringRef name) {
  return mlir::remark::RemarkOpts::name(name).category(pass);
}

/// Of a scalar or of a vector.
bool isFloat(mlir::Value value);
bool roundsToFloat(mlir::Operation *op);

/// The float that `wide` was widened from, if any.
mlir::Value floatBehind(mlir::Value wide);
/// That float, or else `wide` rounded.
mlir::Value asFloat(mlir::ImplicitLocOpBuilder &builder, mlir::Value wide);

void setFastMathFlags(mlir::Operation *op, mlir::arith::FastMathFlags flags);

/// Erases `op`, which has no use, and the arithmetic that served only it.
void eraseWithUnusedSources(mlir::Operation *op);

} // namespace fmathc

#endif // FMATHC_LOWERING_TRANSFORMS_REWRITING_H
