// The benchmark's tables.

#ifndef FMATH_BENCH_SECTIONS_H
#define FMATH_BENCH_SECTIONS_H

#include "test/accuracy/harness/Functions.h"
#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// fmathc against every installed peer, on the timed ranges.
void compareWithPeers(llvm::ArrayRef<MathFunction> functions, const Isa &isa);

/// fmathc against libm on loops of 10 to 10,000 elements.
void compareLengths(llvm::ArrayRef<MathFunction> functions, const Isa &isa);

/// fmathc against libm on inputs and calls that the kernels are not tuned to.
void compareUntuned(llvm::ArrayRef<MathFunction> functions, const Isa &isa);

} // namespace fmath::measure

#endif
