// Values that start out non-negative and end up negative stay signed, and a
// false assumption is caught.

// RUN: %fmathc -O2 %s -o %t -lm && %t
// RUN: %fmathc -O3 -march=native -fwrapv %s -o %t -lm && %t
// RUN: %fmathc -O2 -fsanitize=builtin -fno-sanitize-recover %s -o %t -lm && %t
// RUN: not %t lie 2>&1 | FileCheck %s
// CHECK: runtime error: assumption is violated

#include "../Inputs/check.h"

#include <errno.h>
#include <fmath.h>

static volatile int unknown = -29;

#define USES(s) ((s) / 7 + (s) % 5 * 3 + ((s) >> 2) + ((s) < 3) * 1000)
#define FORM(name, expression)                                                 \
  NOINLINE static int name(float x) {                                          \
    int u = (int)fminf(fabsf(x), 255);                                         \
    int s = (expression);                                                      \
    return USES(s);                                                            \
  }                                                                            \
  __attribute__((optnone)) static int name##Source(int u) {                    \
    int s = (expression);                                                      \
    return USES(s);                                                            \
  }
// NOLINTBEGIN(bugprone-signed-char-misuse)
FORM(shiftedByte, (int8_t)(u << 1))
FORM(narrowed, (int8_t)(u + 100))
// NOLINTEND(bugprone-signed-char-misuse)
FORM(shiftedWord, (int32_t)((uint32_t)u << 25))
FORM(lessened, (u & 15) - 8)
FORM(mixedBits, (((u & 3) + 6) ^ ((u >> 2 & 3) + 7)) - 1)
FORM(merged, u & 1 ? unknown : 9)
FORM(shiftedAway, (int)(1000LL >> (u & 63)) - 1)

NOINLINE static float promised(float x) {
  FMATH_RANGE(x, 0, 1);
  return x;
}

// The root is computed, and fails, even where its result is not chosen.
NOINLINE static float rootOrZero(float x) {
  float root = sqrtf(x);
  return x > 0 ? root : 0;
}

int main(int argc, char **argv) {
  for (volatile int u = 0; u < 256; u++) {
#define CHECK_FORM(name) EXPECT(name(-u) == name##Source(u), #name "(%d)", u)
    CHECK_FORM(shiftedByte);
    CHECK_FORM(narrowed);
    CHECK_FORM(shiftedWord);
    CHECK_FORM(lessened);
    CHECK_FORM(mixedBits);
    CHECK_FORM(merged);
    CHECK_FORM(shiftedAway);
  }
  errno = 0;
  EXPECT(rootOrZero(unknown) == 0 && errno == EDOM, "errno");
  return failures != 0 || promised(argc) != 1;
}
