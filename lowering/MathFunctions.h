// The rows of MathFunctions.def.

#ifndef FMATHC_LOWERING_MATHFUNCTIONS_H
#define FMATHC_LOWERING_MATHFUNCTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace fmathc {

struct Kernel;

struct MathFunction {
  /// The name of the double function in math.h.
  llvm::StringLiteral name;
  /// The MLIR operation that stands for it; empty if there is none.
  llvm::StringLiteral opName;
  unsigned arity;
  double lowest, highest;
  /// Its double version in this host's libm. `y` counts only for two arguments.
  double (*evaluate)(double x, double y);
  /// Its float kernels, the fastest first; null if it is left to libm.
  llvm::ArrayRef<Kernel> (*kernels)();

  /// The least error, in ULP, that any of its kernels stays within.
  std::optional<double> tightestBound() const;
};

llvm::ArrayRef<MathFunction> mathFunctions();
const MathFunction *findMathFunction(llvm::StringRef name);
const MathFunction *findMathFunctionOfOp(llvm::StringRef opName);

/// The float or the double version of a function, such as expf or exp.
struct LibmFunction {
  const MathFunction *math;
  bool isFloat;

  static std::optional<LibmFunction> named(llvm::StringRef name);
  std::string name() const;
};

/// A bound as users write it, such as "3.5" or "4096".
std::string formatUlp(double ulp);

} // namespace fmathc

#endif // FMATHC_LOWERING_MATHFUNCTIONS_H
