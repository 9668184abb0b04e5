#ifndef FMATHC_LOWERING_LLVM_SIGNALINGNANS_H
#define FMATHC_LOWERING_LLVM_SIGNALINGNANS_H

namespace llvm {
class Function;
} // namespace llvm

namespace fmathc {

/// Where a target has a maximum that skips NaN, the back end turns `a > c | b >
/// c` into `fmax(a, b) > c`. ARM's does not skip a signaling NaN, which would
/// then hide the other lane's need for a rare path. This keeps a kernel's
/// comparisons apart.
void keepComparisonsApart(llvm::Function &kernel);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_SIGNALINGNANS_H
