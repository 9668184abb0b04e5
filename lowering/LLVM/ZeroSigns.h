#ifndef FMATHC_LOWERING_LLVM_ZEROSIGNS_H
#define FMATHC_LOWERING_LLVM_ZEROSIGNS_H

namespace llvm {
class Function;
} // namespace llvm

namespace fmathc {

/// LLVM's back ends turn some selects that lack `nsz` into min or max, which
/// choose the other one of -0 and +0. This rewrites those selects, and so must
/// run after all other passes. Returns whether there were any.
bool keepZeroSignsOfSelects(llvm::Function &function);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_ZEROSIGNS_H
