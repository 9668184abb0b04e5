// The tables of what range analysis gains.

#ifndef FMATH_BENCH_RANGES_H
#define FMATH_BENCH_RANGES_H

#include "test/accuracy/harness/Functions.h"
#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// The loops of idioms.c against Clang, and against our whole kernels.
void compareIdioms(const Isa &isa);

/// Each cut kernel against the whole one, on inputs from the cut's domain.
void compareCuts(llvm::ArrayRef<MathFunction> functions, const Isa &isa);

} // namespace fmath::measure

#endif
