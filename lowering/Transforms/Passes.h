// The MLIR passes. Passes.td says what each does and why it is sound.

#ifndef FMATHC_LOWERING_TRANSFORMS_PASSES_H
#define FMATHC_LOWERING_TRANSFORMS_PASSES_H

#include "lowering/Dialect/FMath.h"

#include "mlir/Pass/Pass.h"

namespace mlir::func {
class FuncOp;
} // namespace mlir::func

namespace fmathc {

class RangeAnalysis;

#define GEN_PASS_DECL
#include "lowering/Transforms/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "lowering/Transforms/Passes.h.inc"

/// Turns math operations that have a permission into the `fmath.approx`
/// operations that suit `target`.
void populateApproximationPatterns(mlir::RewritePatternSet &patterns,
                                   TargetAttr target,
                                   const RangeAnalysis &ranges);

/// Turns `fmath.approx` into arithmetic for `target`.
void populateKernelPatterns(mlir::RewritePatternSet &patterns,
                            TargetAttr target);

/// Turns the primitives of kernels into instructions of their targets.
void populatePrimitivePatterns(mlir::RewritePatternSet &patterns);
void populateLookupPatterns(mlir::RewritePatternSet &patterns);
void populateScalarBitsPatterns(mlir::RewritePatternSet &patterns);

/// Turns the regions of kernels into blocks and functions.
void lowerBranches(mlir::Operation *module);

} // namespace fmathc

#endif // FMATHC_LOWERING_TRANSFORMS_PASSES_H
