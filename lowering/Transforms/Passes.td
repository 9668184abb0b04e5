#ifndef FMATH_PASSES_TD
#define FMATH_PASSES_TD

include "mlir/Pass/PassBase.td"

def FoldSelectsPass : Pass<"fmath-select", "::mlir::func::FuncOp"> {
  let summary = "Fold selects into abs, min, max and copysign";
  let description = [{
    The select's own flags decide, not those of the comparison or the negation:
    after inlining these may come from code with other permissions. A proven
    range can stand in for a flag. Each fold takes all mirrored forms, with
    strict or inclusive and ordered or unordered comparisons.

    - `x < 0 ? -x : x` is `fabs(x)`, and `x < 0 ? x : -x` is `-fabs(x)`. Both
      zeros take the same arm, so one of them comes out with the other sign.
      That needs `nsz`, under which the sign of a NaN may change too. Without
      it, x must be neither that zero nor NaN.
    - `a < b ? a : b` is `fmin(a, b)`, and likewise `fmax`. The select gives its
      second arm if either side is NaN, and fmin gives the number: that needs
      `nnan`. For -0 and +0 the select gives a fixed arm, and fmin either: that
      needs `nsz`, unless the sides cannot be such a pair.
    - `x < lo ? lo : fmin(x, hi)` with constants lo < hi is
      `fmax(fmin(x, hi), lo)`, and needs what fmax needs.
    - `y < 0 ? -m : m`, for m a positive constant or a fabs, is
      `copysign(m, y + 0)`. The sign of a NaN y would show, so it needs `nnan`,
      on the comparison as well, whose operand y is. No flag removes the `+ 0`:
      `nsz` frees the sign of a zero, not that of m. A y that is never -0 does.
  }];
  let dependentDialects = ["::mlir::math::MathDialect"];
}

def UnsignedPass : Pass<"fmath-unsigned", "::mlir::func::FuncOp"> {
  let summary = "Make signed operations unsigned where no operand is negative";
  let description = [{
    Division, its rounding forms, remainder, min, max, extension and the four
    ordered comparisons read operands without a sign bit alike either way, and
    then give a result without one. The ranges account for wrapping, so an
    operand that an overflow may make negative stays signed.

    Upstream's patterns do not serve: they see one range for each value, where
    a guard gives one for each use.
  }];
  let options = [
    Option<"afterLLVM", "after-llvm", "bool", "false",
           "Leave what LLVM has judged: all but divisions, unless a float is behind it">
  ];
}

def DropErrnoPass : Pass<"fmath-drop-errno", "::mlir::func::FuncOp"> {
  let summary = "Make a square root pure where its argument is not negative";
  let description = [{
    sqrt sets errno only for an argument below zero; -0 and NaN are not. Once
    pure, it no longer keeps its loop from being vectorized.
  }];
}

def IdentitiesPass : Pass<"fmath-identity", "::mlir::func::FuncOp"> {
  let summary = "Simplify formulas of math calls, under fast-math";
  let description = [{
    Markers hide calls from LLVM's identities, so these are ours. Each operation
    that is replaced needs `reassoc`, `afn`, `arcp`, `nnan` and `ninf`, and each
    call a permission; the new call gets the tightest of them.

    - Products, quotients, powers and roots of exponentials are one exponential.
    - A logarithm and its exponential cancel, as do `tan` and `atan`.
    - `sin x / cos x` is `tan x`.
    - `1 / (1 + exp x)` and `log(1 + exp x)` have kernels of their own.
    - `pow` is products and a root for an exponent that is a small multiple of
      1/2, `cbrt` for 1/3, and `exp2` for a constant base.
  }];
  let dependentDialects = ["FMathDialect", "::mlir::math::MathDialect"];
}

def NarrowPass : Pass<"fmath-narrow", "::mlir::func::FuncOp"> {
  let summary = "Compute double math on float data in float, under fast-math";
  let description = [{
    An expression with a permitted call, whose leaves are floats and constants
    and whose result is only rounded to float, may lose precision under `reassoc`
    and `afn`. It may not lose range. So an operation is narrowed only if its
    operands and its result are proven to fit a float, or if an overflow or
    underflow there is harmless: it comes to the same in the final float, as in
    the argument of `exp`, or is lost beside a larger term. The rest stays double.
    So does the way to an angle that is not proven small.
  }];
}

def PrintRangesPass : Pass<"fmath-print-ranges", "::mlir::func::FuncOp"> {
  let summary = "Attach the ranges of its operands to each operation, as text";
}

def ApproximatePass : Pass<"fmath-approx", "::mlir::func::FuncOp"> {
  let summary = "Choose a kernel for each math operation that has a permission";
  let description = [{
    A math operation with `fmath.ulp` becomes an `fmath.approx` of the fastest
    kernel whose bound is no looser and whose needs the target meets, and
    whose domain holds the ranges of the arguments. If there is none, the
    operation stays as it is.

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
