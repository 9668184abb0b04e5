// What the tests that run share. Floats are compared by their bits, so that the
// checks hold under any fast-math flag.

#ifndef FMATHC_TEST_CHECK_H
#define FMATHC_TEST_CHECK_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// A vector body, a narrower vector loop and a scalar remainder all get work.
enum { Length = 2 * 64 + 16 + 8 + 4 + 3 };

static int failures;

#define EXPECT(condition, ...)                                                 \
  ((condition) || failures++ >= 20                                             \
       ? 0                                                                     \
       : printf("line %d: ", __LINE__) + printf(__VA_ARGS__) + puts(""))

static inline uint32_t bitsOf(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static inline int isNaNBits(uint32_t bits) { return bits << 1 > 0xff000000U; }

// Whether `got` is within `ulp` of `exact`, or is the same special value.
static inline int isWithin(float got, double exact, double ulp) {
  volatile float rounded = (float)exact;
  uint32_t gotBits = bitsOf(got);
  uint32_t wantBits = bitsOf(rounded);
  if (isNaNBits(wantBits))
    return isNaNBits(gotBits);
  if (wantBits << 1 == 0xff000000U || exact == 0)
    return gotBits == wantBits;
  if (gotBits << 1 >= 0xff000000U || (gotBits ^ wantBits) >> 31)
    return 0;
  int exponent = ilogb(exact) < -126 ? -126 : ilogb(exact);
  return fabs(got - exact) <= ldexp(ulp, exponent - 23);
}

#endif // FMATHC_TEST_CHECK_H
