// The rows of MathFunctions.def that have kernels, as data.

#ifndef FMATH_TEST_ACCURACY_HARNESS_FUNCTIONS_H
#define FMATH_TEST_ACCURACY_HARNESS_FUNCTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace fmath::measure {

struct Range {
  double from;
  double to;
};

/// Throughout the tools, x is the first argument and y the second, which a
/// one-argument function ignores.
struct MathFunction {
  llvm::StringRef name;
  llvm::StringRef mlirOp;
  unsigned arity;
  Range results;
  Range timedX;
  Range timedY;
  /// libm's double version.
  double (*reference)(double x, double y);

  std::string floatName() const { return name.str() + "f"; }
  /// The argument list of a call, in source text.
  llvm::StringRef arguments() const { return arity == 1 ? "x" : "x, y"; }
};

llvm::ArrayRef<MathFunction> mathFunctions();

} // namespace fmath::measure

#endif
