// The project's one definition of a ULP: the spacing of floats in the binade
// of the exact result, and that of the subnormals below FLT_MIN. It is C, so
// that the demo can use it too.

#ifndef FMATH_TEST_ACCURACY_HARNESS_ULP_H
#define FMATH_TEST_ACCURACY_HARNESS_ULP_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/// Equal bits, or both NaN: C says nothing of a NaN's sign and payload.
static inline bool isSameResult(float a, float b) {
  return __builtin_bit_cast(uint32_t, a) == __builtin_bit_cast(uint32_t, b) ||
         (isnan(a) && isnan(b));
}

static inline double ulpOf(double exact) {
  const uint64_t exponentBits = 0x7ffULL << 52;
  double binade = __builtin_bit_cast(
      double, __builtin_bit_cast(uint64_t, exact) & exponentBits);
  return (binade > FLT_MIN ? binade : FLT_MIN) * FLT_EPSILON;
}

/// Where the result or the rounded reference is not finite the two must agree,
/// or the error is infinite.
static inline double ulpError(float result, double reference, double ulp) {
  if (!isfinite(result) || !isfinite((float)reference))
    return isSameResult(result, (float)reference) ? 0 : INFINITY;
  return fabs(result - reference) / ulp;
}

#endif
