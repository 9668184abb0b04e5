#ifndef FMATHC_LOWERING_LOOPS_EXTREMES_H
#define FMATHC_LOWERING_LOOPS_EXTREMES_H

#include "llvm/IR/PassManager.h"

namespace fmathc {

class FlushingSimd;

/// A search such as `if (x[i] > most) most = x[i]` passes over NaN, and keeps
/// the first of two zeros. In all else its order does not matter. So this puts
/// a search that LLVM may reorder before it, and leaves the original to decide
/// where that finds a zero or starts from NaN.
void freeSearchesForExtremes(llvm::Function &function, const FlushingSimd &simd,
                             llvm::FunctionAnalysisManager &analyses);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_EXTREMES_H
