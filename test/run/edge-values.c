// Inputs at which approximations are known to go wrong, in every lane of a loop
// and as scalars, under each way of giving permission.

// DEFINE: %{run} = %s -o %t -lm && %t
// RUN: %fmathc -O0 -fmath-ulp=3.5 %{run}
// RUN: %fmathc -O1 -fmath-ulp=3.5 -g %{run}
// RUN: %fmathc -O2 -fno-math-errno -fapprox-func %{run}
// RUN: %fmathc -O3 -fmath-ulp=3.5 -march=native %{run}
// RUN: %fmathc -Oz -fmath-ulp=3.5 %{run}
// RUN: %fmathc -O2 -fmath-ulp=3.5 -march=native -ffp-contract=fast %{run}
// RUN: %fmathc -O2 -fmath-ulp=3.5 -flto -fuse-ld=lld %{run}
// RUN: %fmathc -O2 -fmath-ulp=3.5 -flto=thin -fuse-ld=lld %{run}
// RUN: %fmathc -O2 -fmath-ulp=3.5 -fsanitize=address,undefined %{run}
// RUN: %fmathc -O2 -ffast-math -w -DORDINARY_ONLY %{run}
// RUN: %fmathc -O3 -ffast-math -march=native -w -DORDINARY_ONLY %{run}

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "../Inputs/check.h"

#include <float.h>

// clang-format off
static const volatile float inputs[] = {
    // Range reductions that reassociation would fold away.
    0, 1, -1, 1e-3F, 0.3F, -0.5F, 0.63F, -7, 40, -60, 80, -80,
    // Beside multiples of pi/2, and where tanh saturates.
    3.14159274F, 1.57079637F, 9.42477798F, 7.6F, 7.9F, -8.1F, 9, 44.5F,
#ifndef ORDINARY_ONLY
    // Where exp overflows and underflows.
    88, 88.38F, 88.72283F, 88.73F, 178, -87.4F, -103.9F, -104, -1854,
    // Large arguments of sin and cos.
    1e5F, 102944, -2e5F, -2.5e7F, 3e9F, 1e20F, 1e30F, FLT_MAX, -FLT_MAX,
    // Subnormals and special values.
    0x1p-149F, -0x1p-149F, 1e-39F, FLT_MIN, -1e-30F, -0.0F,
    INFINITY, -INFINITY, NAN, -NAN,
#endif
};
// clang-format on

#include "../Inputs/loops.c" // NOLINT(bugprone-suspicious-include)

typedef void Loop(float *, const float *, const float *, int);
typedef float Scalar(const float *, const float *);
typedef double Exact(double, double);

#pragma float_control(precise, on)

// On the bits, because a comparison may read a subnormal as zero.
static inline int isSubnormal(float x) {
  volatile uint32_t size = bitsOf(x) << 1;
  return size != 0 && size < 0x01000000;
}

static inline int underflows(double x) { return x != 0 && fabs(x) < FLT_MIN; }

static inline int isOrdinary(double x) {
  return fabs(x) <= FLT_MAX && !underflows(x);
}

// Each input meets each other one as a neighbour and as the second argument.
static void check(const char *name, Loop *volatile loop,
                  Scalar *volatile scalar, Exact *exact, float lowest,
                  float highest) {
  static float x[Length], y[Length], out[Length];
  for (int shift = 0; shift < COUNT(inputs); shift++) {
    for (int i = 0; i < Length; i++) {
      x[i] = inputs[(i + shift) % COUNT(inputs)];
      y[i] = inputs[i % COUNT(inputs)];
    }
    loop(out, x, y, Length);
    for (int i = 0; i < Length; i++) {
      double want = exact(x[i], y[i]);
#ifdef NO_SUBNORMALS
      if (isSubnormal(x[i]) || isSubnormal(y[i]) || underflows(want))
        continue;
#endif
#ifdef ORDINARY_ONLY
      if (!isOrdinary(want))
        continue;
#else
      EXPECT(!(out[i] < lowest || out[i] > highest), "%s(%a) = %a", name, x[i],
             out[i]);
#endif
      EXPECT(isWithin(out[i], want, 3.5), "%s(%a, %a) = %a", name, x[i], y[i],
             out[i]);
      uint32_t alone = bitsOf(scalar(x + i, y + i));
      EXPECT(alone == bitsOf(out[i]) || isNaNBits(alone & bitsOf(out[i])),
             "%s(%a, %a) differs in lane %d", name, x[i], y[i], i);
    }
  }
}

#define CALL_1(name) name(x)
#define CALL_2(name) name(x, y)
#pragma fmath ulp(off)
#define FMATH_FUNCTION(name, op, arity, ...)                                   \
  static double name##Exact(double x, double y) { return CALL_##arity(name); }
#include "../../lowering/MathFunctions.def"

int main(void) {
#define FMATH_FUNCTION(name, op, arity, lowest, highest, ...)                  \
  check(#name, name##Loop, name##Scalar, name##Exact, lowest, highest);
#include "../../lowering/MathFunctions.def"
  return failures != 0;
}
