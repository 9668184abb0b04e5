// Random arguments, from distributions that each stress one part of a kernel.

#ifndef FMATH_TEST_ACCURACY_SAMPLES_H
#define FMATH_TEST_ACCURACY_SAMPLES_H

#include "test/accuracy/harness/Values.h"

#include <functional>

namespace fmath::measure {

using Draw = std::function<Arguments(Random &)>;

/// To be used in equal parts.
std::vector<Draw> distributionsFor(const MathFunction &function);

} // namespace fmath::measure

#endif
