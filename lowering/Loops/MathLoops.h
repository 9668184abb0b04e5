// Gets the math calls in a function's loops into vectors.

#ifndef FMATHC_LOWERING_LOOPS_MATHLOOPS_H
#define FMATHC_LOWERING_LOOPS_MATHLOOPS_H

#include "lowering/Dialect/FMath.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class Instruction;
class Loop;
} // namespace llvm

namespace fmathc {

class FlushingSimd;

/// Hears of a loop that is about to be split, with its math calls and the lanes
/// that they get in a register.
using OnSplit = llvm::function_ref<void(
    llvm::Loop &, llvm::ArrayRef<llvm::Instruction *>, unsigned)>;

/// A sanitizer must see each access where the source has it.
bool isInstrumented(const llvm::Function &function);

/// Takes out of the loops what does not change in them, and splits those that
/// LLVM's vectorizer could not take, or only with its math left scalar.
void reshapeMathLoops(llvm::Function &function, TargetAttr target,
                      const FlushingSimd &simd,
                      llvm::FunctionAnalysisManager &analyses, OnSplit onSplit);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_MATHLOOPS_H
