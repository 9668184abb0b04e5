// Under fast-math, an argument that nothing bounds gets the whole kernel.
//
// RUN: for flags in -ffast-math -funsafe-math-optimizations; do \
// RUN:   %fmathc -O2 $flags -fmath-ulp=3.5 -I%inputs %s -o %t -lm -Rpass=fmath-approx 2> %t.log && \
// RUN:   %t && not grep 'cut to the range' %t.log || exit 1; done

#include "check.h"

#define ARGUMENTS(X)                                                           \
  X(difference, x - y)                                                         \
  X(sum, x + y + 1)                                                            \
  X(product, x *y - x)                                                         \
  X(quotient, x / y - y)                                                       \
  X(square, x *x - y)                                                          \
  X(wide, (float)((double)x * y - x))

#define DEFINE(name, argument)                                                 \
  NOINLINE float name(float x, float y) { return expf(argument); }
ARGUMENTS(DEFINE)

int main(void) {
#pragma fmath ulp(off)
  static const volatile float x = 8, y = 2;
#define CHECK(name, argument)                                                  \
  EXPECT(isWithin(name(x, y), exp((double)(argument)), 64), #name);
  ARGUMENTS(CHECK)
  return failures != 0;
}
