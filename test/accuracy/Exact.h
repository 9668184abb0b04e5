// What takes more precision than the hardware has.

#ifndef FMATH_TEST_ACCURACY_EXACT_H
#define FMATH_TEST_ACCURACY_EXACT_H

#include "test/accuracy/harness/Functions.h"

namespace fmath::measure {

/// In ULPs. The result and the exact value must both be finite.
double exactError(const MathFunction &function, Arguments arguments,
                  double result);

/// In every binade from 1 up, the numbers nearest to a multiple of pi, of pi/2
/// and of pi/4. Range reduction cancels the most bits of these.
std::vector<double> hardestToReduce(const Format &format);

} // namespace fmath::measure

#endif
