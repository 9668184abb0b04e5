// powf with a literal exponent keeps its bound and its special cases, and
// overflows exactly where the true result does.

// RUN: %fmathc -O2 -fmath-ulp=3.5 %s -o %t -lm && %t
// RUN: %fmathc -O2 -march=native -fno-math-errno -fapprox-func %s -o %t -lm && %t

#include "../Inputs/check.h"

#include <float.h>

#define EXPONENTS(EACH)                                                        \
  EACH(square, 2)                                                              \
  EACH(cube, 3)                                                                \
  EACH(fourth, 4)                                                              \
  EACH(inverse, -1)                                                            \
  EACH(inverseSquare, -2)                                                      \
  EACH(root, 0.5F)                                                             \
  EACH(inverseRoot, -0.5F)

#define LOOP(name, y)                                                          \
  NOINLINE static void name(float *out, const float *x, int count) {           \
    for (int i = 0; i < count; i++)                                            \
      out[i] = powf(x[i], y);                                                  \
  }
EXPONENTS(LOOP)

#pragma fmath ulp(off)

static void check(void (*volatile loop)(float *, const float *, int),
                  volatile double y) {
  static float x[Length] = {0,  -0.0F, INFINITY, -INFINITY, NAN,    1,
                            -2, 4,     FLT_MAX,  0x1p-149F, 1e-20F, -1e20F};
  static float out[Length];
  float nearOverflow = (float)fmin(pow(FLT_MAX, 1 / y), FLT_MAX);
  for (int i = 12; i < Length; i++)
    x[i] = nearOverflow * (1 + (float)(i - 80) * 0x1p-24F);
  loop(out, x, Length);
  for (int i = 0; i < Length; i++)
    EXPECT(isWithin(out[i], pow(x[i], y), 3.5), "%a ^ %g = %a", x[i], y,
           out[i]);
}

int main(void) {
#define CHECK_LOOP(name, y) check(name, y);
  EXPONENTS(CHECK_LOOP)
  return failures != 0;
}
