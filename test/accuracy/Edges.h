// The arguments at which a kernel is most likely to be wrong.

#ifndef FMATH_TEST_ACCURACY_EDGES_H
#define FMATH_TEST_ACCURACY_EDGES_H

#include "test/accuracy/harness/Functions.h"

namespace fmath::measure {

/// Positive points where the function or its kernels change course: 1, the
/// seams, the ends of cuts, and where results overflow, underflow or saturate.
std::vector<double> landmarksOf(const MathFunction &function);

/// The special values and a few small numbers. These and the lists below have
/// each value with its neighbours and in both signs.
std::vector<double> specialEdges(const Format &format);

std::vector<double> landmarkEdges(const MathFunction &function);

std::vector<double> powersOfTwo(const Format &format);

/// Where a range reduction cancels most, or passes to the next multiple.
std::vector<double> reductionEdges(const MathFunction &function);

} // namespace fmath::measure

#endif
