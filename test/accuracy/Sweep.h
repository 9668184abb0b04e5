// Reference values for a run of consecutive floats, at a fraction of the cost
// of a libm call for each.

#ifndef FMATH_TEST_ACCURACY_SWEEP_H
#define FMATH_TEST_ACCURACY_SWEEP_H

#include "test/accuracy/Inputs.h"

namespace fmath::measure {

/// A bound on the relative error of these references.
constexpr double sweepDoubt = 0x1p-38;

/// The floats must lie in one binade. Returns false where the function is too
/// rough for a shortcut.
bool sweepReference(const MathFunction &function, const Values<float> &x,
                    Values<double> &reference);

} // namespace fmath::measure

#endif
