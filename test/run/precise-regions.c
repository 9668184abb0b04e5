// Under -ffast-math, precise code keeps NaN, signed zeros and unfused products,
// inlined into fast code or not.

// DEFINE: %{run} = -ffast-math -march=native %s -o %t && %t
// RUN: %fmathc -O0 %{run}
// RUN: %fmathc -O2 %{run}
// RUN: %fmathc -O2 -DINLINING=NOINLINE %{run}
// RUN: %fmathc -O3 -flto -fuse-ld=lld %{run}

#include "../Inputs/check.h"

#ifndef INLINING
#define INLINING __attribute__((always_inline)) inline
#endif

#pragma float_control(precise, on, push)
INLINING static int isNotANumber(float x) { return isnan(x); }
INLINING static int differsFromItself(float x) { return x != x; }
INLINING static int isInfinite(float x) { return x > 0x1.fffffep127F; }
INLINING static float quotient(float a, float b) { return a / b; }
INLINING static float byTernary(float x) { return x < 0 ? -x : x; }
INLINING static float byIf(float x) {
  if (x < 0)
    x = -x;
  return x;
}
INLINING static float lostInSum(float a, float b) { return b - ((a + b) - a); }
INLINING static float hugeOverHuge(float size) {
  _Complex float z = __builtin_complex(size, size);
  return __real__(z / z);
}
#pragma float_control(pop)

INLINING static float unfused(float a, float b) {
#pragma STDC FP_CONTRACT OFF
  return a * a + b;
}

INLINING static float unfusedByClang(float a, float b) {
#pragma clang fp contract(off)
  return a * a + b;
}

// Fast code that merely hands a value on.
NOINLINE static int handsOn(float x) { return isNotANumber(x); }

NOINLINE static int countInBlock(const float *x, int count) {
  int found = 0;
  for (int i = 0; i < count; i++) {
#pragma float_control(precise, on)
    found += x[i] != x[i];
  }
  return found;
}

static float x[Length], out[Length];
static volatile float zero, one = 1;
static volatile uint32_t minusZero = 0x80000000;
static volatile int length = Length;

int main(void) {
  EXPECT(isNotANumber(quotient(zero, zero)), "isnan");
  EXPECT(differsFromItself(quotient(zero, zero)), "x != x");
  EXPECT(handsOn(quotient(zero, zero)), "through a fast function");
  EXPECT(isInfinite(quotient(one, zero)), "infinity");
  EXPECT(lostInSum(one * 0x1p30F, one) == 1, "reassociated");

  EXPECT(hugeOverHuge(one * 1e30F) == 1, "complex division overflowed");

  int count = length;
  x[77] = quotient(zero, zero);
  EXPECT(countInBlock(x, count) == 1, "NaN in a block");

  for (int i = 0; i < count; i++)
    memcpy(x + i, &(uint32_t){minusZero}, sizeof(float));
  for (int i = 0; i < count; i++)
    out[i] = byIf(byTernary(x[i]));
  for (int i = 0; i < count; i++)
    EXPECT(bitsOf(out[i]) == 0x80000000, "-0 in element %d", i);

  // Rounded, the square is 1 + 2^-12; fused, 2^-26 would be left.
  for (int i = 0; i < count; i++)
    x[i] = one + 0x1p-13F;
  float addend = -(one + 0x1p-12F);
  for (int i = 0; i < count; i++)
    out[i] = unfused(x[i], addend);
  for (int i = 0; i < count; i++)
    EXPECT(out[i] == 0 && unfusedByClang(x[i], addend) == 0, "fused in %d", i);
  return failures != 0;
}
