// Subnormals survive on ARMv7 unless a flag gives them up. All else always does.

// REQUIRES: qemu-arm
// DEFINE: %{run} = -O2 -fmath-ulp=3.5 %s -o %t -lm && qemu-arm %t
// RUN: %fmathc %armv7 %{run}
// RUN: %fmathc %armv7 -O3 -mthumb -mcpu=cortex-a15 -mfpu=neon-vfpv4 %{run}
// RUN: %fmathc %armv7 -fdenormal-fp-math=preserve-sign -DFLUSHES %{run}
// RUN: %fmathc %armv7 -O2 -ffast-math -fdenormal-fp-math=ieee -DONLY_FINITE -c %s -o %t.o
// RUN: %fmathc %armv7 %t.o -o %t -lm && qemu-arm %t

#include "../Inputs/check.h"

static float x[Length], out[Length];
float other[4];

#define LOOP(name, pragma, expression)                                         \
  NOINLINE static void name(int count) {                                       \
    _Pragma(pragma) for (int i = 0; i < count; i++) out[i] = (expression);     \
  }
LOOP(plain, "clang loop unroll(disable)", x[i] + x[i])
LOOP(forced, "clang loop vectorize(enable)", x[i] + x[i])
LOOP(widthGiven, "clang loop vectorize_width(4)", x[i] + x[i])
LOOP(compared, "clang loop unroll(disable)", x[i] > 0 ? x[i] : x[0])
LOOP(kernel, "clang loop vectorize(enable)", tanhf(x[i]))

NOINLINE static void groupOfSums(int count) {
  out[0] = x[0] + x[0], out[1] = x[1] + x[1];
  out[2] = x[2] + x[2], out[3] = x[3] + x[3];
}

NOINLINE static void groupOfComparisons(int count) {
#define CHOOSE(i) out[i] = x[i] > other[i] ? x[i] : other[i]
  CHOOSE(0), CHOOSE(1), CHOOSE(2), CHOOSE(3);
}

NOINLINE static float sum(int count) {
  float total = 0;
  for (int i = 0; i < count; i++)
    total += x[i];
  return total;
}

int main(void) {
  static const volatile struct {
    void (*run)(int);
    uint32_t factor;
  } forms[] = {
      {plain, 2},  {forced, 2},      {widthGiven, 2},        {compared, 1},
      {kernel, 1}, {groupOfSums, 2}, {groupOfComparisons, 1}};
  volatile int count = Length;
  for (uint32_t i = 0; i < Length; i++)
    memcpy(x + i, &(uint32_t){i + 5}, sizeof(float));
  for (int form = 0; form < COUNT(forms); form++) {
    forms[form].run(count);
    uint32_t want = 6 * forms[form].factor;
#ifdef FLUSHES
    // Flushed, and so really on NEON.
    EXPECT(bitsOf(out[1]) != want, "form %d is not on NEON", form);
#else
    EXPECT(bitsOf(out[1]) == want, "form %d gives %x", form, bitsOf(out[1]));
#endif
  }

#ifndef ONLY_FINITE
  x[0] = NAN, x[1] = -0.0F, x[2] = -INFINITY;
  kernel(count);
  EXPECT(isNaNBits(bitsOf(out[0])) && bitsOf(out[1]) == 0x80000000 &&
             out[2] == -1,
         "special values");

  for (int i = 0; i < Length; i++)
    x[i] = i ? 1 : 0x1p24F;
  EXPECT(sum(count) == 0x1p24F, "the sum was reordered");
#endif
  return failures != 0;
}
