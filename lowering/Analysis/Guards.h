// Finds, for each use of a value, the comparisons that are known to hold there.

#ifndef FMATHC_LOWERING_ANALYSIS_GUARDS_H
#define FMATHC_LOWERING_ANALYSIS_GUARDS_H

#include "mlir/IR/Operation.h"

namespace fmathc {

/// `comparison` gave `outcome`. The guarded value is reached from its operand
/// `side` by going back through `depth` invertible operations, and then
/// forward through `cast` if there is one.
struct Guard {
  mlir::Operation *comparison;
  unsigned side;
  bool outcome;
  unsigned depth;
  mlir::Operation *cast;
};

using Guards = llvm::DenseMap<mlir::OpOperand *, llvm::SmallVector<Guard, 2>>;

/// A guard comes from a dominating branch, from an `fmath.given`, or from a
/// select: LLVM computes both arms of `c ? a : b` ahead, but what serves only
/// `a` matters only where `c` holds.
Guards findGuards(mlir::Region &body);

} // namespace fmathc

#endif // FMATHC_LOWERING_ANALYSIS_GUARDS_H
