#ifndef FMATHC_LOWERING_LOOPS_ALTERNATIVES_H
#define FMATHC_LOWERING_LOOPS_ALTERNATIVES_H

namespace llvm {
class Function;
class LoopInfo;
} // namespace llvm

namespace fmathc {

/// Vectors run both arms of a branch. So where both arms in a loop call the
/// same kernel, this makes it one call, on the arguments that the condition
/// selects.
void mergeAlternatives(llvm::Function &function, const llvm::LoopInfo &loops);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_ALTERNATIVES_H
