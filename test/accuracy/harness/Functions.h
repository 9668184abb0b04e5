// The rows of MathFunctions.def, in float and in double, as data.

#ifndef FMATH_TEST_ACCURACY_HARNESS_FUNCTIONS_H
#define FMATH_TEST_ACCURACY_HARNESS_FUNCTIONS_H

#include "test/accuracy/harness/Format.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace fmath::measure {

struct Range {
  double from;
  double to;
};

/// Throughout the tools, x is the first argument and y the second, which a
/// one-argument function ignores.
struct Arguments {
  double x;
  double y;
};

/// One result of one C function.
struct MathFunction {
  /// The mathematical function, by the name of its double version.
  llvm::StringRef math;
  llvm::StringRef mlirOp;
  unsigned arity;
  Range results;
  Range timedX;
  Range timedY;
  double (*inDouble)(double x, double y);
  long double (*inLongDouble)(long double x, long double y);
  /// The row that has its kernels. For a part of sincos that is not `math`.
  llvm::StringRef row = math;
  Format format = {};
  /// The name in C, such as expf. Both parts of sincos have the same.
  std::string name = {};

  bool isPart() const { return row != math; }
  bool isPeriodic() const {
    return math == "sin" || math == "cos" || math == "tan";
  }
  /// Such as expf or sincosf.sin.
  std::string label() const {
    return isPart() ? name + "." + math.str() : name;
  }
  /// The argument list of a call, in source text.
  llvm::StringRef arguments() const { return arity == 1 ? "x" : "x, y"; }
  /// libm's result in the next wider type.
  long double reference(Arguments at) const {
    return format.isFloat() ? inDouble(at.x, at.y) : inLongDouble(at.x, at.y);
  }
  /// The arguments in hexadecimal.
  std::string describe(Arguments arguments) const;
};

/// First all in float, then all in double.
llvm::ArrayRef<MathFunction> mathFunctions();

} // namespace fmath::measure

#endif
