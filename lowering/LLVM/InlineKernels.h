#ifndef FMATHC_LOWERING_LLVM_INLINEKERNELS_H
#define FMATHC_LOWERING_LLVM_INLINEKERNELS_H

#include "llvm/IR/PassManager.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace fmathc {

class KeepOrder;

/// Replaces every call to a marker, scalar or vector, by the kernel for the
/// caller's target, and removes the markers.
void inlineKernels(llvm::Module &module,
                   llvm::FunctionAnalysisManager &analyses,
                   mlir::MLIRContext &context, KeepOrder &order);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_INLINEKERNELS_H
