// -fmath-ulp permits nothing but the calls: sums stay in order, and NaN, signed
// zeros and subnormals keep working beside a kernel.

// RUN: %fmathc -O3 -march=native -fmath-ulp=3.5 %s -o %t && %t
// RUN: %fmathc -O2 -ffast-math -fno-fast-math -fmath-ulp=3.5 %s -o %t && %t

#include "../Inputs/check.h"

static float x[Length], out[Length];

NOINLINE static float sumOfExponentials(int count) {
  float sum = 0;
  for (int i = 0; i < count; i++)
    sum += expf(x[i]);
  return sum;
}

NOINLINE static void scaledTanh(int count) {
  for (int i = 0; i < count; i++)
    out[i] = tanhf(x[i]) * 0.25F;
}

int main(void) {
  volatile int count = Length;
  // In order, each 1 is lost beside e^20; in any other order some add up.
  x[0] = 20;
  EXPECT(sumOfExponentials(count) == expf(x[0]), "the sum was reordered");

  x[0] = 0x1p-126F, x[1] = -0.0F, x[2] = NAN;
  scaledTanh(count);
  EXPECT(bitsOf(out[0]) == 0x00200000, "flushed: %a", out[0]);
  EXPECT(bitsOf(out[1]) == 0x80000000, "lost the sign: %a", out[1]);
  EXPECT(isNaNBits(bitsOf(out[2])), "lost NaN: %a", out[2]);
  return failures != 0;
}
