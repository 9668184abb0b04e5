#ifndef FMATHC_LOWERING_LLVM_TARGET_H
#define FMATHC_LOWERING_LLVM_TARGET_H

#include "lowering/Dialect/FMath.h"

#include "llvm/IR/PassManager.h"

namespace fmathc {

/// Those that do not depend on the width of the registers in use.
Features featuresOf(const llvm::Function &function);

/// Also what only the back end knows, and -fmath-reproducible.
Features featuresOf(llvm::Function &function,
                    llvm::FunctionAnalysisManager &analyses);

/// Confines the module's kernels to the arithmetic that every target has.
void makeReproducible(llvm::Module &module);

/// The hardware that `function` is compiled for, `target` attribute included.
TargetAttr describeTarget(llvm::Function &function,
                          llvm::FunctionAnalysisManager &analyses,
                          mlir::MLIRContext &context);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_TARGET_H
