// Makes the reference abandon an input on which two right compilers may differ.

#ifndef FMATH_TEST_SOUNDNESS_REFERENCE_H
#define FMATH_TEST_SOUNDNESS_REFERENCE_H

#include "program.h"

#include <math.h>

/// The least of +0 and -0 is either.
static inline double choose(double (*extreme)(double, double), double a,
                            double b) {
  if (a == b && !signbit(a) != !signbit(b))
    abandonInput();
  return extreme(a, b);
}

/// The sign of a NaN is either.
static inline double signedLike(double size, double sign) {
  if (isnan(sign))
    abandonInput();
  return copysign(size, sign);
}

/// LLVM folds a float function of a constant by rounding the double one.
static inline float agreed(float called, double folded) {
  if (called != (float)folded && !isnan(called))
    abandonInput();
  return called;
}

#define fmin(a, b) choose(fmin, a, b)
#define fmax(a, b) choose(fmax, a, b)
#define copysign(a, b) signedLike(a, b)
#define fminf(a, b) ((float)fmin(a, b))
#define fmaxf(a, b) ((float)fmax(a, b))
#define copysignf(a, b) ((float)copysign(a, b))
#define FOLDABLE(name, ...) agreed(name##f(__VA_ARGS__), name(__VA_ARGS__))

#endif
