// Kernels without branches, which is what other compilers can vectorize.

#ifndef FMATHC_LOWERING_C_STRAIGHTEN_H
#define FMATHC_LOWERING_C_STRAIGHTEN_H

#include "lowering/Dialect/FMath.h"
#include "lowering/MathFunctions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace fmathc {

using KernelCode = mlir::OwningOpRef<mlir::func::FuncOp>;

/// The scalar function that `kernel` expands to on `target`.
KernelCode expandScalar(const MathFunction &function, const Kernel &kernel,
                        TargetAttr target);

/// Whether a rare path is too long to be taken for every input.
bool hasColdPath(mlir::func::FuncOp code);

/// A copy that takes every path. Only loops are left of its regions.
KernelCode withAllPaths(mlir::func::FuncOp code);

/// A copy without the rare paths. It gives NaN where it would need one.
KernelCode withUsualPath(mlir::func::FuncOp code);

} // namespace fmathc

#endif // FMATHC_LOWERING_C_STRAIGHTEN_H
