// cabs, carg, cexp and sincos keep the bound in each part of their result.
//
// REQUIRES: x86-64
// DEFINE: %{cc} = %fmathc -O2 -I%inputs %s -o %t
// RUN: %{cc} -fmath-ulp=3.5 -DULP=3.5 -lm && %t
// RUN: %{cc} -fmath-ulp=3.5 -DULP=3.5 -lm -O0 && %t
// RUN: for ulp in 1 3.5 11; do \
// RUN:   %{cc} -fmath-ulp=$ulp -DULP=$ulp -lm -march=native && %t || exit 1; done
// RUN: %{cc} -fmath-ulp=3.5 -DLOOPS_ONLY -c -march=x86-64-v3 -Rpass=loop-vectorize 2>&1 \
// RUN:   | grep -c 'remark: vectorized' | FileCheck %s
// CHECK: 8
// RUN: llvm-nm --undefined-only %t | count 0

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "check.h"

#ifndef ULP
#define ULP 3.5
#endif

#include <complex.h>
#include <float.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOOP(name, T, body)                                                    \
  NOINLINE void name(T complex *restrict out, const T complex *z, int count) { \
    for (int i = 0; i < count; i++) {                                          \
      T *parts = (T *)&out[i];                                                 \
      body;                                                                    \
    }                                                                          \
  }
#define LOOPS(T, f)                                                            \
  LOOP(T##Modulus, T, parts[0] = parts[1] = cabs##f(z[i]))                     \
  LOOP(T##Argument, T, parts[0] = parts[1] = carg##f(z[i]))                    \
  LOOP(T##Exponential, T, *(T complex *)parts = cexp##f(z[i]))                 \
  LOOP(T##Turn, T, sincos##f(cimag##f(z[i]), &parts[1], &parts[0]))
LOOPS(float, f)
LOOPS(double, )

#ifndef LOOPS_ONLY
typedef long double complex Wide;

static Wide twice(long double x) { return __builtin_complex(x, x); }
static Wide exactModulus(Wide z) { return twice(cabsl(z)); }
static Wide exactArgument(Wide z) { return twice(cargl(z)); }
static Wide exactExponential(Wide z) { return cexpl(z); }
static Wide exactTurn(Wide z) {
  return __builtin_complex(cosl(cimagl(z)), sinl(cimagl(z)));
}

static double draw(int round) {
  static const double edges[] = {0,     NAN,    INFINITY, 88.7,    89,     150,
                                 192,   709.7,  710,      1400,    1454,   1e30,
                                 1e-44, 1e-320, 1e-300,   FLT_MAX, M_PI_2, 1};
  double sign = drand48() < 0.5 ? -1 : 1;
  if (round % 4 == 3)
    return sign * edges[lrand48() % COUNT(edges)];
  return sign * drand48() * (round % 4 == 0 ? 10 : round % 4 == 1 ? 120 : 800);
}

#define CHECK(T, name, digits, least)                                          \
  static void T##name##Check(int round) {                                      \
    T complex z[Length], out[Length];                                          \
    for (int i = 0; i < Length; i++)                                           \
      z[i] = __builtin_complex((T)draw(round), (T)draw(round));                \
    T##name(out, z, Length);                                                   \
    for (int i = 0; i < 2 * Length; i++) {                                     \
      Wide whole = exact##name(z[i / 2]);                                      \
      long double exact = i % 2 ? cimagl(whole) : creall(whole);               \
      T got = ((T *)out)[i];                                                   \
      /* Annex G leaves the signs open where there is no angle. */             \
      int signCounts = isfinite(cimag(z[i / 2]));                              \
      int exponent =                                                           \
          exact == 0 || ilogbl(exact) < least ? least : ilogbl(exact);         \
      /* In double, cexp stays glibc's below 3.5 ULP. */                       \
      int isOurs = ULP >= 3.5 || sizeof(T) == 4 || #name[0] != 'E';            \
      int isRight =                                                            \
          isnan(exact) ? isnan(got)                                            \
          : isinf((T)exact) || exact == 0                                      \
              ? fabsl(got) == fabsl((T)exact) &&                               \
                    (!signCounts || !signbit(got) == !signbit(exact))          \
              : fabsl(got - exact) <= ldexpl(ULP, exponent - digits);          \
      EXPECT(isRight || !isOurs,                                               \
             #T #name " of %a, %a: part %d is %a, not %La", creal(z[i / 2]),   \
             cimag(z[i / 2]), i % 2, got, exact);                              \
    }                                                                          \
  }
// clang-format off
#define ALL(X)                                                                 \
  X(float, Modulus, 23, -126) X(double, Modulus, 52, -1022)                    \
  X(float, Argument, 23, -126) X(double, Argument, 52, -1022)                  \
  X(float, Exponential, 23, -126) X(double, Exponential, 52, -1022)            \
  X(float, Turn, 23, -126) X(double, Turn, 52, -1022)
// clang-format on
ALL(CHECK)
// NOLINTEND(bugprone-macro-parentheses)

static int evaluations;
static float complex next(void) { return (float)++evaluations * (3 + 4 * I); }

int main(void) {
#define CALL(T, name, ...) T##name##Check(round);
  for (int round = 0; round < 400; round++) {
    ALL(CALL)
  }
  float nested[] = {cabsf(next()), 1 + cabsf(cabsf(next()) * I)};
  EXPECT(evaluations == 2 && fabsf(nested[0] + nested[1] - 16) < 1e-4F,
         "each argument is evaluated once");
  return failures != 0;
}
#endif
