// What can be done for many iterations at once.

#ifndef FMATHC_LOWERING_LOOPS_WIDENABLE_H
#define FMATHC_LOWERING_LOOPS_WIDENABLE_H

#include "lowering/Loops/Body.h"

namespace llvm {
class Constant;
} // namespace llvm

namespace fmathc {

/// Arithmetic, a phi or a branch that does no harm in a lane where it would not
/// have run.
bool isWidenable(const llvm::Instruction &instruction);

/// The instructions of `inner` that are the same in all iterations of `outer`.
llvm::SmallPtrSet<llvm::Instruction *, 16> uniformIn(const llvm::Loop &inner,
                                                     const llvm::Loop &outer);

/// Whether several iterations of the body can go through `inner` side by side.
bool isWidenable(const llvm::Loop &inner, const Body &body);

/// What a load from a constant table gives in each iteration; empty if it is no
/// such load.
llvm::SmallVector<llvm::Constant *, 0> columnOf(llvm::Instruction &load,
                                                const Body &body);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_WIDENABLE_H
