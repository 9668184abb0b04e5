// Raises what Clang made of a C function to func, cf, arith, math and fmath.
// The subset is scalar and vector arithmetic, comparisons, casts, selects, libm
// calls and control flow. All else becomes an opaque operation.

#ifndef FMATHC_FRONTEND_RAISE_H
#define FMATHC_FRONTEND_RAISE_H

#include "lowering/Dialect/FMath.h"
#include "lowering/LLVM/RaisedFunction.h"

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace fmathc {

/// Whether a pass that needs no permission might change `function`.
bool hasExactWork(const llvm::Function &function);

/// Adds `function` to `module`. Unreachable blocks are left out.
RaisedFunction raise(llvm::Function &function, TargetAttr target,
                     llvm::TargetLibraryInfo &library, mlir::ModuleOp module);

} // namespace fmathc

#endif // FMATHC_FRONTEND_RAISE_H
