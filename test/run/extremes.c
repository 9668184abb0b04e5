// A search for an extreme beside a math loop runs in vectors, and still passes
// over NaN and keeps the zero that the source says.
//
// DEFINE: %{run} = %fmathc -fmath-ulp=3.5 -I%inputs %s -lm -o %t
// RUN: %{run} -O2 && %t
// RUN: %{run} -O3 -march=native && %t
// RUN: %fmathc %x86 -O2 -fmath-ulp=3.5 -I%inputs -S %s -o - | FileCheck %s

#include "check.h"

#include <stdlib.h>

#define SEARCH(name, op)                                                       \
  NOINLINE float name(const float *x, float *y, int count) {                   \
    float best = x[0];                                                         \
    for (int i = 1; i < count; i++)                                            \
      if (x[i] op best)                                                        \
        best = x[i];                                                           \
    for (int i = 0; i < count; i++)                                            \
      y[i] = expf(x[i] - best);                                                \
    return best;                                                               \
  }                                                                            \
  static void name##Check(const float *x, int count) {                         \
    volatile float best = x[0];                                                \
    for (int i = 1; i < count; i++)                                            \
      if (x[i] op best)                                                        \
        best = x[i];                                                           \
    float y[Length];                                                           \
    float found = name(x, y, count);                                           \
    EXPECT(bitsOf(found) == bitsOf(best), #name ": %a, not %a", found, best);  \
  }

// CHECK-LABEL: firstLargest:
// CHECK: maxps
SEARCH(firstLargest, >)
SEARCH(lastLargest, >=)
// CHECK-LABEL: firstLeast:
// CHECK: minps
SEARCH(firstLeast, <)
SEARCH(lastLeast, <=)

// NOLINTBEGIN(misc-predictable-rand): the inputs are meant to repeat.
int main(void) {
  const float rare[] = {0.0F, -0.0F, NAN, INFINITY, -INFINITY, 0x1p-149F};
  for (int round = 0; round < 20000; round++) {
    float x[Length];
    int count = 1 + rand() % Length;
    // With one sign, a zero is the extreme on the other side.
    float sign = round % 2 ? 1 : -1;
    for (int i = 0; i < count; i++)
      x[i] = rand() % 8 ? sign * (float)(1 + rand() % 1000)
                        : rare[rand() % (1 + round / 2 % COUNT(rare))];
    firstLargestCheck(x, count);
    lastLargestCheck(x, count);
    firstLeastCheck(x, count);
    lastLeastCheck(x, count);
  }
  return failures != 0;
}
// NOLINTEND(misc-predictable-rand)
