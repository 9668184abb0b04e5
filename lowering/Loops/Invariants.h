#ifndef FMATHC_LOWERING_LOOPS_INVARIANTS_H
#define FMATHC_LOWERING_LOOPS_INVARIANTS_H

#include "lowering/Dialect/FMath.h"

#include "llvm/IR/PassManager.h"

namespace fmathc {

/// Hoists the math calls whose arguments do not change in their loop, even from
/// under a condition. Where only the base of pow does not, a branch leads
/// ordinary bases to the kernel whose logarithm can be hoisted.
void exploitInvariants(llvm::Function &function, TargetAttr target,
                       llvm::FunctionAnalysisManager &analyses);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_INVARIANTS_H
