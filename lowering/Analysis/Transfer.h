// What each operation does to ranges, forward and backward.

#ifndef FMATHC_LOWERING_ANALYSIS_TRANSFER_H
#define FMATHC_LOWERING_ANALYSIS_TRANSFER_H

#include "lowering/Analysis/Range.h"

#include "mlir/IR/Operation.h"

namespace fmathc {

/// The range of the one result of `op`. A result that would be undefined or
/// poison is left out.
Range rangeOfResult(mlir::Operation *op, llvm::ArrayRef<Range> operands);

/// What one side of a comparison must be for it to give `outcome`.
Range rangeOfCompared(mlir::Operation *comparison, unsigned side, bool outcome,
                      const Range &otherSide);

/// Whether a range of the result of `op` says something of its first operand.
bool isInvertible(mlir::Operation *op);
Range rangeOfFirstOperand(mlir::Operation *op, const Range &result);

} // namespace fmathc

#endif // FMATHC_LOWERING_ANALYSIS_TRANSFER_H
