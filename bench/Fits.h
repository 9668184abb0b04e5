// Times whole expressions with and without `#pragma fmath fit`.

#ifndef FMATH_BENCH_FITS_H
#define FMATH_BENCH_FITS_H

#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

void compareFits(const Isa &isa);

} // namespace fmath::measure

#endif
