// Each select idiom, on special values, under each subset of the flags that bear
// on it. A result may differ from the source's only in what its flags waive.

// RUN: for cpu in "" -march=native; do for nan in "" "-fno-honor-nans -DNO_NAN"; do \
// RUN:   for zero in "" "-fno-signed-zeros -DNO_SIGNED_ZEROS"; do \
// RUN:   for inf in "" "-fno-honor-infinities -DNO_INFINITY"; do \
// RUN:     %fmathc -O2 $cpu $nan $zero $inf %s -o %t -lm && %t || exit 1; \
// RUN: done; done; done; done

#include "../Inputs/check.h"

// clang-format off
#define IDIOMS(IDIOM)                                                          \
  IDIOM(absLess, x = x < 0 ? -x : x)                                           \
  IDIOM(absLessEqual, x = x <= 0 ? -x : x)                                     \
  IDIOM(absGreater, x = x > 0 ? x : -x)                                        \
  IDIOM(absMirrored, x = 0 <= x ? x : -x)                                      \
  IDIOM(absUnordered, x = !(x >= 0) ? -x : x)                                  \
  IDIOM(absByIf, if (x < 0) x = -x)                                            \
  IDIOM(absOfSum, x += 0; x = x < 0 ? -x : x)                                  \
  IDIOM(negatedAbs, x = x < 0 ? x : -x)                                        \
  IDIOM(negatedAbsByIf, if (x >= 0) x = -x)                                    \
  IDIOM(minimum, x = x < y ? x : y)                                            \
  IDIOM(maximum, x = x >= y ? x : y)                                           \
  IDIOM(maximumByIf, if (y > x) x = y)                                         \
  IDIOM(atLeastZero, x = x < 0 ? 0 : x)                                        \
  IDIOM(atMostZero, x = x < 0 ? x : 0)                                         \
  IDIOM(rectified, x = x > 0 ? x : 0)                                          \
  IDIOM(atMostOne, x = x > 1 ? 1 : x)                                          \
  IDIOM(clamp, x = x < -1 ? -1 : x > 1 ? 1 : x)                                \
  IDIOM(clampByIf, if (x > 1) x = 1; else if (x < 0) x = 0)                    \
  IDIOM(sign, x = x < 0 ? -2.0F : 2.0F)                                        \
  IDIOM(signOfGreater, x = x > 0 ? 2.0F : -2.0F)                               \
  IDIOM(copySign, x = y < 0 ? -fabsf(x) : fabsf(x))                            \
  IDIOM(unequal, x = x != y ? x : y)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses)
#define COMPILED(name, statement)                                              \
  NOINLINE static float name##Scalar(float x, float y) {                       \
    statement;                                                                 \
    return x;                                                                  \
  }                                                                            \
  NOINLINE static void name##Loop(float *xs, const float *ys, int count) {     \
    for (int i = 0; i < count; i++) {                                          \
      float x = xs[i];                                                         \
      float y = ys[i];                                                         \
      statement;                                                               \
      xs[i] = x;                                                               \
    }                                                                          \
  }                                                                            \
  __attribute__((optnone)) static float name##Source(float x, float y) {       \
    statement;                                                                 \
    return x;                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)
IDIOMS(COMPILED)

static const volatile uint32_t specials[] = {
    0,          0x80000000, 1,          0x80000001,
    0x3f000000, 0xbf000000, 0x40400000, 0xc0400000,
#ifndef NO_INFINITY
    0x7f800000, 0xff800000,
#endif
#ifndef NO_NAN
    0x7fc00000, 0xffc00000,
#endif
};

static int agree(float got, float want) {
#ifdef NO_SIGNED_ZEROS
  if (bitsOf(want) << 1 == 0 || isNaNBits(bitsOf(want)))
    return bitsOf(got) << 1 == bitsOf(want) << 1;
#endif
  return bitsOf(got) == bitsOf(want);
}

typedef float Scalar(float, float);

static void check(const char *name, Scalar *volatile source,
                  Scalar *volatile scalar,
                  void (*volatile loop)(float *, const float *, int)) {
  static float x[Length], y[Length], out[Length];
  for (int i = 0; i < Length; i++) {
    uint32_t bits[] = {specials[i % COUNT(specials)],
                       specials[i / COUNT(specials) % COUNT(specials)]};
    memcpy(x + i, bits, sizeof *bits);
    memcpy(y + i, bits + 1, sizeof *bits);
  }
  memcpy(out, x, sizeof x);
  loop(out, y, Length);
  for (int i = 0; i < Length; i++) {
    float want = source(x[i], y[i]);
    EXPECT(agree(out[i], want) && agree(scalar(x[i], y[i]), want),
           "%s(%08x, %08x)", name, bitsOf(x[i]), bitsOf(y[i]));
  }
}

int main(void) {
#define CHECK_IDIOM(name, statement)                                           \
  check(#name, name##Source, name##Scalar, name##Loop);
  IDIOMS(CHECK_IDIOM)
  return failures != 0;
}
