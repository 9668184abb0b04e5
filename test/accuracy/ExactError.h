// The error against MPFR, for the cases that a double cannot decide.

#ifndef FMATH_TEST_ACCURACY_EXACTERROR_H
#define FMATH_TEST_ACCURACY_EXACTERROR_H

#include "test/accuracy/harness/Values.h"

namespace fmath::measure {

/// In ULPs. The result and the exact value must both be finite floats.
double exactError(const MathFunction &function, Arguments arguments,
                  float result);

} // namespace fmath::measure

#endif
