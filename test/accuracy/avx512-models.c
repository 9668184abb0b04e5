// Models of the AVX-512 instructions that the kernels use, after their
// descriptions in Intel's Software Developer's Manual, volume 2. They assume
// the default MXCSR and trap on an immediate that they do not model.

#include <math.h>
#include <stdint.h>

#define MODEL(intrinsic) __asm__("model." intrinsic)
#define BIT_CAST(Type, value) __builtin_bit_cast(Type, value)

enum {
  Lanes = 16,
  CurrentRounding = 4,
  OneToTwoAndNanIfNegative = 8,
  QuietBit = 1 << 22,
  FractionBits = 52,
  ExponentBias = 1023,
};

typedef float Floats4 __attribute__((vector_size(16)));
typedef float Floats16 __attribute__((vector_size(64)));
typedef int32_t Ints16 __attribute__((vector_size(64)));

static void require(int condition) {
  if (!condition)
    __builtin_trap();
}

static float quieted(float nan) {
  return BIT_CAST(float, BIT_CAST(uint32_t, nan) | QuietBit);
}

static float scalef(float x, float scale) {
  // Past this every finite x but zero overflows or vanishes. Within it the
  // product is exact in double, so it is rounded once.
  const float limit = 300;
  float clamped = scale > -limit ? (scale < limit ? scale : limit) : -limit;
  int64_t exponent = (int32_t)floorf(clamped) + ExponentBias;
  float scaled = (float)(x * BIT_CAST(double, exponent << FractionBits));

  if (isnan(x)) {
    int isQuiet = BIT_CAST(uint32_t, x) & QuietBit;
    return isQuiet && isinf(scale) ? (scale > 0 ? INFINITY : 0) : quieted(x);
  }
  if (isnan(scale))
    return quieted(scale);
  if ((x == 0 && scale == INFINITY) || (isinf(x) && scale == -INFINITY))
    return -NAN;
  return scaled;
}

// Widening to double normalizes a subnormal, here and in getmant.
static float getexp(float x) {
  if (isnan(x))
    return quieted(x);
  if (isinf(x))
    return INFINITY;
  if (x == 0)
    return -INFINITY;
  uint64_t bits = BIT_CAST(uint64_t, (double)fabsf(x));
  return (float)((int32_t)(bits >> FractionBits) - ExponentBias);
}

// Zeros and +infinity have no fraction bits, and give 1 with their sign.
static float getmant(float x) {
  if (isnan(x))
    return quieted(x);
  if (x < 0)
    return -NAN;
  uint64_t bits = BIT_CAST(uint64_t, (double)x) & ~BIT_CAST(uint64_t, HUGE_VAL);
  return (float)BIT_CAST(double, bits | BIT_CAST(uint64_t, 1.0));
}

/// Returns the vector whose lane i is `value`. The arrays let it vectorize.
#define RETURN_LANES(value)                                                    \
  union {                                                                      \
    float lanes[Lanes];                                                        \
    Floats16 vector;                                                           \
  } result;                                                                    \
  _Pragma("clang loop vectorize_width(16) unroll(disable)") for (int i = 0;    \
                                                                 i < Lanes;    \
                                                                 ++i)          \
      result.lanes[i] = (value);                                               \
  return result.vector

#define LANE(vector) ((const float *)&(vector))[i]
#define MASKED(value) (mask >> i & 1 ? (value) : LANE(old))

Floats16 scalefPs(Floats16, Floats16, Floats16, uint16_t, int)
    MODEL("mask.scalef.ps.512");
Floats16 getexpPs(Floats16, Floats16, uint16_t, int)
    MODEL("mask.getexp.ps.512");
Floats16 getmantPs(Floats16, int, Floats16, uint16_t, int)
    MODEL("mask.getmant.ps.512");
Floats4 scalefSs(Floats4, Floats4, Floats4, uint8_t, int)
    MODEL("mask.scalef.ss");
Floats4 getexpSs(Floats4, Floats4, Floats4, uint8_t, int)
    MODEL("mask.getexp.ss");
Floats4 getmantSs(Floats4, Floats4, int, Floats4, uint8_t, int)
    MODEL("mask.getmant.ss");
Floats16 permuteTwo(Floats16, Ints16, Floats16) MODEL("vpermi2var.ps.512");
Floats16 permuteInQuads(Floats16, Ints16) MODEL("vpermilvar.ps.512");

Floats16 scalefPs(Floats16 x, Floats16 scale, Floats16 old, uint16_t mask,
                  int rounding) {
  require(rounding == CurrentRounding);
  RETURN_LANES(MASKED(scalef(LANE(x), LANE(scale))));
}

Floats16 getexpPs(Floats16 x, Floats16 old, uint16_t mask, int exceptions) {
  RETURN_LANES(MASKED(getexp(LANE(x))));
}

Floats16 getmantPs(Floats16 x, int control, Floats16 old, uint16_t mask,
                   int exceptions) {
  require(control == OneToTwoAndNanIfNegative);
  RETURN_LANES(MASKED(getmant(LANE(x))));
}

Floats4 scalefSs(Floats4 x, Floats4 scale, Floats4 old, uint8_t mask,
                 int rounding) {
  require(rounding == CurrentRounding);
  x[0] = mask & 1 ? scalef(x[0], scale[0]) : old[0];
  return x;
}

Floats4 getexpSs(Floats4 upper, Floats4 x, Floats4 old, uint8_t mask,
                 int exceptions) {
  upper[0] = mask & 1 ? getexp(x[0]) : old[0];
  return upper;
}

Floats4 getmantSs(Floats4 upper, Floats4 x, int control, Floats4 old,
                  uint8_t mask, int exceptions) {
  require(control == OneToTwoAndNanIfNegative);
  upper[0] = mask & 1 ? getmant(x[0]) : old[0];
  return upper;
}

Floats16 permuteTwo(Floats16 low, Ints16 index, Floats16 high) {
  const Floats16 table[] = {low, high};
  Floats16 result;
  for (int i = 0; i < Lanes; ++i)
    result[i] = ((const float *)table)[index[i] & (2 * Lanes - 1)];
  return result;
}

Floats16 permuteInQuads(Floats16 table, Ints16 index) {
  Floats16 result;
  for (int i = 0; i < Lanes; ++i)
    result[i] = table[(i & ~3) | (index[i] & 3)];
  return result;
}
