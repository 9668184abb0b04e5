// The tables of fmathc against Clang with libm, one for each bound.

#ifndef FMATH_BENCH_AGAINSTLIBM_H
#define FMATH_BENCH_AGAINSTLIBM_H

#include "test/accuracy/harness/Functions.h"
#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// Independent scalar calls, and a chain of calls that wait for each other.
void compareScalars(llvm::ArrayRef<MathFunction> functions, const Isa &isa);

/// Loops of 3 to 10^7 elements.
void compareLengths(llvm::ArrayRef<MathFunction> functions, const Isa &isa);

/// Inputs that the kernels are not tuned to.
void compareUntuned(llvm::ArrayRef<MathFunction> functions, const Isa &isa);

} // namespace fmath::measure

#endif
