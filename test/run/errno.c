// Code that looks at errno or at the exception flags still sees libm's effects.

// DEFINE: %{run} = %s -o %t -lm && %t
// RUN: %fmathc -O2 -fmath-ulp=3.5 %{run}
// RUN: %fmathc -O2 -fapprox-func -fmath-errno -DHELPER_SETS_ERRNO %{run}

#include "../Inputs/check.h"

#include <errno.h>
#include <fenv.h>

static float x[Length];
float out[Length];
volatile float sink;

NOINLINE static int errnoAfterLoop(int count) {
  errno = 0;
  for (int i = 0; i < count; i++)
    out[i] = expf(x[i]);
  return errno;
}

NOINLINE static int raisesInvalid(float value) {
  feclearexcept(FE_ALL_EXCEPT);
  sink = logf(value);
  return fetestexcept(FE_INVALID) != 0;
}

NOINLINE static void helper(float value) { sink = logf(value); }

int main(void) {
  volatile int count = Length;
  volatile float negative = -1;
  EXPECT(errnoAfterLoop(count) == 0, "set without an error");
  x[70] = 200;
  EXPECT(errnoAfterLoop(count) == ERANGE, "not set on overflow");
  EXPECT(raisesInvalid(negative), "no exception");

  errno = 0;
  helper(negative);
#ifdef HELPER_SETS_ERRNO
  EXPECT(errno == EDOM, "afn alone dropped errno");
#else
  EXPECT(errno == 0, "a replaced call set errno");
#endif
  return failures != 0;
}
