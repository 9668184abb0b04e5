// Under any bound, these become inline and give libm's bits.
//
// DEFINE: %{cc} = %fmathc -O2 -fmath-ulp=4096 -I%inputs %s -o %t
// DEFINE: %{run} = && %t
// RUN: %{cc} -lm %{run}
// RUN: %{cc} -lm -O0 %{run}
// RUN: %{cc} -lm -march=native %{run}
// RUN: %{cc} -lm -march=native -fmath-reproducible %{run}
// RUN: %if qemu-aarch64 %{ %{cc} -lm %aarch64 -DROUNDS=20 && qemu-aarch64 %t %}
// RUN: %if qemu-arm %{ %{cc} -lm %armv7 -DROUNDS=20 && qemu-arm %t %}
// This unit has no square root for doubles.
// RUN: %if qemu-arm %{ %{cc} -lm %armv7 -mfpu=vfpv3xd -DROUNDS=20 && qemu-arm %t %}
//
// RUN: %{cc} -DLOOPS_ONLY -c -Rpass=loop-vectorize 2>&1 | grep -c 'remark: vectorized' \
// RUN:   | FileCheck %s
// All but lround, whose conversion does not pay in vectors.
// CHECK: 26
// RUN: llvm-nm --undefined-only %t | count 0

#include "check.h"

#include <float.h>

#ifndef ROUNDS
#define ROUNDS 2000
#endif

#define FUNCTIONS(X, T, f)                                                     \
  X(T, sqrt##f, (x))                                                           \
  X(T, floor##f, (x))                                                          \
  X(T, ceil##f, (x))                                                           \
  X(T, trunc##f, (x))                                                          \
  X(T, round##f, (x))                                                          \
  X(T, rint##f, (x))                                                           \
  X(T, nearbyint##f, (x))                                                      \
  X(T, fmod##f, (x, y))                                                        \
  X(T, fmin##f, (x, y))                                                        \
  X(T, fmax##f, (x, y))                                                        \
  X(T, ldexp##f, (x, n))                                                       \
  X(T, scalbn##f, (x, n))                                                      \
  X(T, lrint##f, (x < 1e9F && x > -1e9F ? x : 0))                              \
  X(T, lround##f, (x < 1e9F && x > -1e9F ? x : 0))
#define ALL(X) FUNCTIONS(X, float, f) FUNCTIONS(X, double, )

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOOP(T, name, arguments)                                               \
  NOINLINE void name##Loop(T *restrict out, const T *xs, const T *ys,          \
                           const int *ns, int count) {                         \
    for (int i = 0; i < count; i++) {                                          \
      T x = xs[i], y = ys[i];                                                  \
      int n = ns[i];                                                           \
      (void)y, (void)n;                                                        \
      out[i] = (T)name arguments;                                              \
    }                                                                          \
  }
ALL(LOOP)

#ifndef LOOPS_ONLY
static uint64_t randomBits(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state ^ state >> 32;
}

// The wilder a round, the more kinds of value meet in one vector.
static double draw(int wildness, int isFloat) {
  static const double edges[] = {
      0,       0.5,      0x1.fffffep-2, 0x1.fffffffffffffp-2, 1,
      1.5,     2.5,      0x1p23 + 1,    0x1p23 - 0.5,         0x1p52 + 1,
      FLT_MAX, DBL_MAX,  FLT_MIN,       0x1p52 - 0.5,         DBL_MIN,
      NAN,     INFINITY, FLT_TRUE_MIN,  DBL_TRUE_MIN,         3};
  uint64_t bits = randomBits();
  double sign = bits & 1 ? -1 : 1;
  union {
    uint64_t bits;
    float narrow;
    double wide;
  } any = {randomBits()};
  switch (bits / 2 % wildness) {
  case 0:
    return (double)(int64_t)any.bits * 0x1p-57;
  case 1:
    return sign * (double)(any.bits % 1000) / 4;
  case 2:
    return sign * (double)(any.bits >> bits / 64 % 64) / 1024;
  case 3:
    return sign * edges[any.bits % COUNT(edges)];
  case 4:
    return sign * (double)(any.bits >> bits / 64 % 64) *
           (isFloat ? FLT_TRUE_MIN : DBL_TRUE_MIN);
  default:
    // Adding 0 makes a NaN quiet.
    return (isFloat ? any.narrow : any.wide) + 0;
  }
}

// C leaves the sign open where fmin and fmax get two zeros.
static int isSame(const char *name, double got, double want) {
  int signCounts =
      strncmp(name, "fmin", 4) != 0 && strncmp(name, "fmax", 4) != 0;
  if (isnan(want))
    return isnan(got);
  return got == want && (!signCounts || !signbit(got) == !signbit(want));
}

#define CHECK(T, name, arguments)                                              \
  static void name##Check(int wildness) {                                      \
    __typeof__(name) *volatile libm = name;                                    \
    T xs[Length], ys[Length], out[Length];                                     \
    int ns[Length];                                                            \
    for (int i = 0; i < Length; i++) {                                         \
      xs[i] = (T)draw(wildness, sizeof(T) == 4);                               \
      ys[i] = (T)draw(wildness, sizeof(T) == 4);                               \
      ns[i] = (int)randomBits() >> (26 - randomBits() % (wildness * 4UL));     \
    }                                                                          \
    name##Loop(out, xs, ys, ns, Length);                                       \
    for (int i = 0; i < Length; i++) {                                         \
      T x = xs[i], y = ys[i];                                                  \
      int n = ns[i];                                                           \
      T want = (T)libm arguments;                                              \
      EXPECT(isSame(#name, out[i], want), "%s of %a, %a, %d is %a, not %a",    \
             #name, x, y, n, out[i], want);                                    \
    }                                                                          \
  }
ALL(CHECK)
// NOLINTEND(bugprone-macro-parentheses)

int main(void) {
#define CALL(T, name, arguments) name##Check(1 + i % 6);
  for (int i = 0; i < ROUNDS; i++) {
    ALL(CALL)
  }
  return failures != 0;
}
#endif
