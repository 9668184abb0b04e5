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
  /// What it computes: its own name, or "sin" for the sine of sincos.
  llvm::StringLiteral meaning;
  /// The MLIR operation that stands for it; empty for fmath.function.
  llvm::StringLiteral opName;
  unsigned arity;
  /// Its kernels of both types and all bounds, the fastest first.
  llvm::ArrayRef<Kernel> (*kernels)();

  // The rest is for neither exact nor compound functions.
  double lowest = 0, highest = 0;
  /// Its double version in this host's libm. `y` counts only for two arguments.
  double (*evaluate)(double x, double y) = nullptr;
  /// The sizes of argument, other than powers of two, at which a kernel changes
  /// its piece or path. The accuracy tool tries their neighbours.
  llvm::ArrayRef<double> (*seams)() = nullptr;

  bool isExact() const;
};

llvm::ArrayRef<MathFunction> mathFunctions();
const MathFunction *findMathFunction(llvm::StringRef name);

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
