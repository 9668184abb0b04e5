// Gets the math calls in a function's loops into vectors.

#ifndef FMATHC_LOWERING_LOOPS_MATHLOOPS_H
#define FMATHC_LOWERING_LOOPS_MATHLOOPS_H

#include "lowering/Dialect/FMath.h"

#include "llvm/IR/PassManager.h"

namespace fmathc {

class FlushingSimd;

/// Takes out of the loops what does not change in them, and splits those that
/// LLVM's vectorizer could not take, or only with its math left scalar.
void reshapeMathLoops(llvm::Function &function, TargetAttr target,
                      const FlushingSimd &simd,
                      llvm::FunctionAnalysisManager &analyses);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_MATHLOOPS_H
