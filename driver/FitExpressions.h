#ifndef FMATHC_DRIVER_FITEXPRESSIONS_H
#define FMATHC_DRIVER_FITEXPRESSIONS_H

#include "llvm/IR/PassManager.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace fmathc {

class FittedCalls;
class Verdicts;

/// Replaces the marked expressions that can be fitted, tells `verdicts`, if
/// any, what became of each, and removes all marks. Returns whether there were
/// any.
bool fitExpressions(llvm::Module &module, FittedCalls &fitted,
                    bool isInstrumented, Verdicts *verdicts,
                    llvm::FunctionAnalysisManager &analyses,
                    llvm::function_ref<mlir::MLIRContext &()> context);

} // namespace fmathc

#endif // FMATHC_DRIVER_FITEXPRESSIONS_H
