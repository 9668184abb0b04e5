#ifndef FMATHC_LOWERING_LLVM_INLINEKERNELS_H
#define FMATHC_LOWERING_LLVM_INLINEKERNELS_H

#include "lowering/Dialect/FMath.h"
#include "lowering/Kernels/Kernel.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class AttributeSet;
class CallInst;
class Instruction;
} // namespace llvm

namespace fmathc {

class KeepOrder;
class TargetAttr;

/// Replaces every call to a marker, scalar or vector, by the kernel for the
/// caller's target, and removes the markers.
void inlineKernels(llvm::Module &module,
                   llvm::FunctionAnalysisManager &analyses,
                   mlir::MLIRContext &context, KeepOrder &order);

/// `first` and the independent calls to the same variant right after it, as
/// the vectorizer leaves them when it interleaves.
llvm::SmallVector<llvm::CallInst *, mostVectorsInFlight>
interleavedCalls(llvm::CallInst &first, TargetAttr target);

/// The attributes of `caller` that say how any code beside it is generated.
llvm::AttributeSet codeGenerationAttributes(const llvm::Function &caller);

void dropFunctionWideFastMath(llvm::Function &caller);

/// For each call to a marker, the lanes of the kernel that will compute it.
llvm::DenseMap<const llvm::Instruction *, unsigned>
lanesOfKernels(llvm::Function &caller, TargetAttr target);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_INLINEKERNELS_H
