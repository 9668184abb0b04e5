// How the time to compile grows with a function's size and depth.

#ifndef FMATH_BENCH_COMPILETIME_H
#define FMATH_BENCH_COMPILETIME_H

#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// Range analysis alone, and all of fmathc against Clang.
void compareCompileTimes(const Isa &isa);

} // namespace fmath::measure

#endif
