// Arithmetic on ranges of floats. Bounds are rounded outward, so they also hold
// where the back end fuses operations or keeps excess precision. A subnormal
// operand or result may act as zero, as in a process that flushes them.

#ifndef FMATHC_LOWERING_ANALYSIS_FLOATARITHMETIC_H
#define FMATHC_LOWERING_ANALYSIS_FLOATARITHMETIC_H

#include "lowering/Analysis/Range.h"

namespace fmathc {

/// `x`, and the zeros that its subnormals may be read as.
FloatRange flushed(const FloatRange &x);

FloatRange add(const FloatRange &a, const FloatRange &b);
FloatRange multiply(const FloatRange &a, const FloatRange &b);
FloatRange square(const FloatRange &x);
FloatRange divide(const FloatRange &a, const FloatRange &b);
FloatRange remainder(const FloatRange &a, const FloatRange &b);
FloatRange squareRoot(const FloatRange &x);
FloatRange copySign(const FloatRange &size, const FloatRange &sign);

/// Any of floor, ceil, trunc and round.
FloatRange roundToInteger(const FloatRange &x);

/// The larger of two, where a NaN either wins or yields to the other.
FloatRange maximum(const FloatRange &a, const FloatRange &b, bool doesNaNWin);

FloatRange convert(const FloatRange &x, const llvm::fltSemantics &semantics);
FloatRange convert(const llvm::ConstantRange &x, bool isSigned,
                   const llvm::fltSemantics &semantics);

/// Leaves out what does not fit, which is undefined.
llvm::ConstantRange convert(const FloatRange &x, bool isSigned, unsigned bits);

/// `x` with each bound moved out by this share of itself and by `distance`.
FloatRange loosen(const FloatRange &x, double share, double distance = 0);

} // namespace fmathc

#endif // FMATHC_LOWERING_ANALYSIS_FLOATARITHMETIC_H
