// Short rows without gaps run as one loop. With gaps, overlap or anything that
// depends on the row, the results are still those of the source.
//
// DEFINE: %{cc} = %fmathc -fmath-ulp=3.5 -I%inputs %s
// RUN: %{cc} -O2 -lm -o %t && %t
// RUN: %{cc} -O3 -march=native -g -lm -o %t && %t
// RUN: %{cc} -O2 -S -emit-llvm -o - | FileCheck %s

#include "check.h"

#include <stddef.h>

enum { Room = 2000 };

// The second function is not optimized.
#define NEST(name, code)                                                       \
  NOINLINE void name(float *y, const float *x, int rows, int n, int pitch) {   \
    code                                                                       \
  }                                                                            \
  __attribute__((optnone)) NOINLINE void name##InOrder(                        \
      float *y, const float *x, int rows, int n, int pitch) {                  \
    code                                                                       \
  }
#define EACH(type)                                                             \
  for (type i = 0; i < (type)rows; i++)                                        \
    for (type k = 0; k < (type)n; k++)

// clang-format off
// NOLINTBEGIN(bugprone-implicit-widening-*,bugprone-macro-repeated-*)
// CHECK-LABEL: @pitched(
// CHECK: select i1 {{.*}}, i64 1, i64
// CHECK-LABEL: @pitchedInOrder(
NEST(pitched, EACH(int) y[i * pitch + k] = tanhf(x[i * pitch + k]);)
NEST(inPlace, EACH(size_t) y[i * n + k] = tanhf(y[i * n + k] + x[0]);)
NEST(mixed, EACH(int) y[i * n + k] = tanhf(x[i * pitch + k]);)
// CHECK-LABEL: @bumped(
// CHECK: select i1 {{.*}}, i64 1, i64
// CHECK-LABEL: @bumpedInOrder(
NEST(bumped, EACH(int) *y++ = tanhf(*x++);)
NEST(backwards, EACH(int) y[900 - i * pitch - k] = tanhf(x[2 * (i * n + k)]);)
NEST(masked, EACH(int) if (x[i * n + k] > 0) y[i * pitch + k] = logf(x[i * n + k]);)
NEST(byChannel, EACH(int) y[i * n + k] = tanhf(x[k] * x[i * n + k]);)
NEST(byRow, EACH(int) y[i * n + k] = tanhf(x[i] * x[i * n + k]);)
NEST(byCounter, EACH(int) y[i * n + k] = tanhf((float)k * x[i * n + k]);)
NEST(lastOnly, EACH(int) if (k == 2) y[i * n + k] = tanhf(x[i * n + k]);)
NEST(summed, float sum = 0; EACH(int) sum += tanhf(x[i * pitch + k]); *y = sum;)
NEST(rowSums, for (int i = 0; i < rows; i++) {
  float sum = 0;
  for (int k = 0; k < n; k++)
    y[i * n + k] = sum += tanhf(x[i * n + k]);
})
// NOLINTEND(bugprone-implicit-widening-*,bugprone-macro-repeated-*)
// clang-format on

typedef void Nest(float *, const float *, int, int, int);

static void compare(const char *name, Nest *ours, Nest *inOrder, int distance) {
  for (int rows = 0; rows < 40; rows += 1 + rows)
    for (int n = 0; n < 8; n++)
      for (int pitch = 0; pitch < 9; pitch++) {
        static float memory[2][Room];
        for (int i = 0; i < Room; i++)
          memory[0][i] = memory[1][i] = (float)(i * 37 % 101) / 50 - 1;
        ours(memory[0] + distance, memory[0], rows, n, pitch);
        inOrder(memory[1] + distance, memory[1], rows, n, pitch);
        EXPECT(!memcmp(memory[0], memory[1], sizeof *memory),
               "%s, %d rows of %d, %d apart", name, rows, n, pitch);
      }
}

int main(void) {
  const int distances[] = {0, 1, 5, Room / 2};
#define COMPARE(name) compare(#name, name, name##InOrder, distances[i])
  for (int i = 0; i < COUNT(distances); i++) {
    COMPARE(pitched), COMPARE(inPlace), COMPARE(mixed), COMPARE(bumped);
    COMPARE(backwards), COMPARE(masked), COMPARE(byChannel), COMPARE(byRow);
    COMPARE(byCounter), COMPARE(lastOnly), COMPARE(summed), COMPARE(rowSums);
  }
  return failures != 0;
}
