#ifndef FMATH_PASSES_TD
#define FMATH_PASSES_TD

include "mlir/Pass/PassBase.td"

def ApproximatePass : Pass<"fmath-approx", "::mlir::func::FuncOp"> {
  let summary = "Choose a kernel for each math operation that has a permission";
  let description = [{
    A math operation with `fmath.ulp` becomes an `fmath.approx` of the fastest
    kernel whose bound is no looser and whose needs the target meets. If there
    is none, the operation loses its permission and goes to libm.

    A bound holds in the type that the program keeps. So a double operation
    whose inputs are all exactly floats, and whose result is only ever rounded
    to float, takes the float kernel.
  }];
  let dependentDialects = ["FMathDialect"];
}

def ExpandKernelsPass : Pass<"fmath-expand-kernels", "::mlir::ModuleOp"> {
  let summary = "Replace each fmath.approx by the arithmetic of its kernel";
  let description = [{
    Scalars and vectors get the same operations, so the same bits. None of them
    carries a fast-math flag: reassociation would delete the range reduction.
  }];
  let dependentDialects = [
    "::mlir::func::FuncDialect", "::mlir::math::MathDialect",
    "::mlir::vector::VectorDialect"
  ];
}

def ConvertToLLVMPass : Pass<"fmath-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower everything to the LLVM dialect, for its target";
  let dependentDialects = [
    "::mlir::LLVM::LLVMDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::vector::VectorDialect"
  ];
}

#endif // FMATH_PASSES_TD
