// Mends the fast-math flags that Clang's IR has, or lacks, outside of the
// operations themselves. Both steps must see the IR before any other pass.

#ifndef FMATHC_LOWERING_LLVM_EXACTFLAGS_H
#define FMATHC_LOWERING_LLVM_EXACTFLAGS_H

#include "llvm/IR/PassManager.h"

namespace fmathc {

/// Under -ffinite-math-only, Clang says of every parameter and call that it is
/// finite. If any code in `module` is precise, NaN may be on its way to that
/// code, so only operations keep such flags.
bool letNaNReachPreciseCode(llvm::Module &module);

/// `if (x < 0) x = -x;` is a select, but nothing in Clang's IR holds its flags.
/// This gives the flags of the `if`'s comparison to the phi that it leads to.
bool flagSelectsWrittenAsIf(llvm::Function &function,
                            llvm::FunctionAnalysisManager &analyses);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_EXACTFLAGS_H
