// Prints a fit as C. It is emitted as for an object, raised to MLIR, and
// printed like a kernel.

#ifndef FMATHC_FRONTEND_REWRITE_PRINTFIT_H
#define FMATHC_FRONTEND_REWRITE_PRINTFIT_H

#include "lowering/Fitting/Fit.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace fmathc {

class Prelude;

/// Returns the function's name. `fused` serves the targets with an FMA, and
/// `plain` the others. If that is null, they compute the original expression.
std::string printFit(const fitting::Problem &problem, const fitting::Fit &fused,
                     const fitting::Fit *plain, llvm::StringRef description,
                     Prelude &prelude, mlir::MLIRContext &context);

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_PRINTFIT_H
