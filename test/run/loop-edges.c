// What split and vectorized loops may touch, and the bits that they give.
//
// REQUIRES: x86-64
// RUN: %fmathc -O2 -fmath-ulp=3.5 -I%inputs %s -o %t && %t
// RUN: %fmathc -O3 -march=native -fmath-ulp=3.5 -I%inputs %s -o %t && %t
// RUN: %fmathc -O3 -march=native -fmath-ulp=1 -I%inputs %s -o %t && %t

#include "check.h"

#include <setjmp.h>
#include <sys/mman.h>

static jmp_buf done;
static volatile int left;

static void stopAtTheEnd(float y) {
  if (--left == 0)
    longjmp(done, 1);
}
static void (*volatile const consume)(float) = stopAtTheEnd;

NOINLINE void untilStopped(const float *restrict x, void (*sink)(float)) {
  for (long i = 0; i < 1000000; i++)
    sink(sinf(x[i]));
}

NOINLINE float power(float base, float y) { return powf(base, y); }
NOINLINE float squash(float x) { return tanhf(x); }

NOINLINE void powersOf(float base, float *out, const float *y, int count) {
  for (int i = 0; i < count; i++)
    out[i] = powf(base, y[i]);
}

NOINLINE void squashAll(float *out, const float *x, int count) {
  for (int i = 0; i < count; i++)
    out[i] = tanhf(x[i]);
}

static int isSame(float a, float b) {
  return bitsOf(a) == bitsOf(b) || (isnan(a) && isnan(b));
}

int main(void) {
  // The callee ends the loop just before an unreadable page.
  char *pages = mmap(NULL, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(mprotect(pages + 4096, 4096, PROT_NONE) == 0, "mprotect");
  left = 100;
  if (!setjmp(done))
    untilStopped((float *)(pages + 4096) - 100, consume);

  static const volatile float bases[] = {1, 0.37F, 1e30F, 1e-40F, -2, 0, NAN};
  float y[Length], out[Length];
  for (int i = 0; i < Length; i++)
    y[i] = i == 5 ? INFINITY : i == 9 ? NAN : (float)(i - 70) / 4;
  for (int b = 0; b < COUNT(bases); b++) {
    powersOf(bases[b], out, y, Length);
    for (int i = 0; i < Length; i++)
      EXPECT(isSame(out[i], power(bases[b], y[i])), "%g ^ %g", bases[b], y[i]);
  }

  // In place, and overlapping by a little in each direction.
  for (int shift = -40; shift <= 40; shift++) {
    float got[Length + 80], want[Length + 80];
    for (int i = 0; i < COUNT(got); i++)
      got[i] = want[i] = (float)i / 50;
    squashAll(got + 40 + shift, got + 40, Length);
    for (int i = 40; i < 40 + Length; i++)
      want[i + shift] = squash(want[i]);
    for (int i = 0; i < COUNT(got); i++)
      EXPECT(got[i] == want[i], "element %d at a distance of %d", i, shift);
  }
  return failures != 0;
}
