// What LLVM's vectorizers need in order to widen the calls to markers.

#ifndef FMATHC_LOWERING_LLVM_VECTORIZATION_H
#define FMATHC_LOWERING_LLVM_VECTORIZATION_H

#include "lowering/Dialect/FMath.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace fmathc {

class FlushingSimd;

struct InFlight {
  unsigned vectors, lanes;
};

/// How many registers a loop with these calls takes at once, and their lanes.
InFlight vectorsInFlight(llvm::ArrayRef<llvm::Instruction *> calls,
                         TargetAttr target,
                         llvm::FunctionAnalysisManager &analyses);

/// Declares vector variants, masked and unmasked, for the markers that
/// `function` calls, and asks for its math loops to be interleaved.
void offerVectorVariants(llvm::Function &function, TargetAttr target,
                         const FlushingSimd &simd,
                         llvm::FunctionAnalysisManager &analyses);

/// Runs LLVM's loop vectorizer ahead of its turn, and lets the loops that it
/// makes work in place.
void vectorizeLoops(llvm::Function &function,
                    llvm::FunctionAnalysisManager &analyses);

/// Keeps the variants alive until the vectorizers have run, and lets them go.
void pinVectorVariants(llvm::Module &module);
void unpinVectorVariants(llvm::Module &module);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_VECTORIZATION_H
