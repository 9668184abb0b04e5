// The project's one definition of a ULP: the spacing of numbers in the binade
// of the exact result, and that of the subnormals below the normal range. It is
// C, so that the demo can use it too.

#ifndef FMATH_TEST_ACCURACY_HARNESS_ULP_H
#define FMATH_TEST_ACCURACY_HARNESS_ULP_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

static inline long double ulpOf(long double exact, bool isFloat) {
  long double normal = fmaxl(fabsl(exact), isFloat ? FLT_MIN : DBL_MIN);
  return scalbnl(isFloat ? FLT_EPSILON : DBL_EPSILON, ilogbl(normal));
}

/// Where the result or the rounded exact value is not finite the two must
/// agree, or the error is infinite.
static inline double ulpError(double result, long double exact, bool isFloat) {
  double rounded = isFloat ? (float)exact : (double)exact;
  if (isfinite(result) && isfinite(rounded))
    return (double)(fabsl(result - exact) / ulpOf(exact, isFloat));
  return result == rounded || (isnan(result) && isnan(rounded)) ? 0 : INFINITY;
}

#endif
