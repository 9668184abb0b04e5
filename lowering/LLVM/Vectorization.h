// What LLVM's vectorizers need in order to widen the calls to markers.

#ifndef FMATHC_LOWERING_LLVM_VECTORIZATION_H
#define FMATHC_LOWERING_LLVM_VECTORIZATION_H

#include "lowering/Dialect/FMath.h"

#include "llvm/IR/PassManager.h"

namespace fmathc {

class FlushingSimd;

/// Declares vector variants, masked and unmasked, for the markers that
/// `function` calls, and asks for its math loops to be interleaved.
void offerVectorVariants(llvm::Function &function, TargetAttr target,
                         const FlushingSimd &simd,
                         llvm::FunctionAnalysisManager &analyses);

/// Runs the vectorizers on the functions that call markers, if there are any.
bool vectorizeCallersOfMarkers(llvm::Module &module,
                               llvm::FunctionAnalysisManager &analyses);

/// Keeps the variants alive until the vectorizers have run, and lets them go.
void pinVectorVariants(llvm::Module &module);
void unpinVectorVariants(llvm::Module &module);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_VECTORIZATION_H
