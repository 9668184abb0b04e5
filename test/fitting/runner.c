// Compares one fitted expression with its exact value.
// Usage: runner CASE LOWEST HIGHEST STRIDE
// The remark promised the bound on [LOWEST, HIGHEST]. Other inputs must give
// about what the plain expression gives. Every STRIDE-th float is tried; with a
// STRIDE of 0, the errors across the typical range are printed instead.

#include "case.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const struct Case *subject;
static double lowest, highest;
static double inputs[Block], fitted[Block], plain[Block], exact[Block];
static double worstShare, worstPlain;
static long violations;

/// The loops below have no branches, so that 2^32 inputs take seconds.
static double allowed(struct Case of, double value) {
  double underflow = of.relative == 0 ? 0 : of.isFloat ? FLT_MIN : DBL_MIN;
  double floor = of.absolute > underflow ? of.absolute : underflow;
  double relative = of.relative * fabs(value);
  return relative > floor ? relative : floor;
}

static long isWithin(double x, double from, double to) {
  return (from <= x) & (x <= to);
}

static long countWithin(double from, double to) {
  long count = 0;
  for (int i = 0; i < Block; ++i)
    count += isWithin(inputs[i], from, to);
  return count;
}

static void checkProven(struct Case of, double from, double to) {
  of.exact(exact, inputs);
  long wrong = 0;
  // Sizes have the order of their bits, with NaN above all.
  union Size {
    double number;
    int64_t bits;
  } worst = {worstShare};
  for (int i = 0; i < Block; ++i) {
    union Size share = {fabs((fitted[i] - exact[i]) / allowed(of, exact[i]))};
    share.bits &= -isWithin(inputs[i], from, to);
    wrong += !(share.number <= 1);
    worst.bits = share.bits > worst.bits ? share.bits : worst.bits;
  }
  worstShare = worst.number;
  violations += wrong;
}

/// The cold path may take other kernels than the plain expression does.
static void checkOthers(struct Case of, double from, double to) {
  of.plain(plain, inputs);
  long right = 0;
  for (int i = 0; i < Block; ++i) {
    double own = fitted[i], other = plain[i];
    double slack = allowed(of, other) + 1e-6 * fabs(other);
    right += isWithin(inputs[i], from, to) | (own == other) |
             (isnan(own) & isnan(other)) |
             (isfinite(other) & (fabs(own - other) <= slack));
  }
  violations += Block - right;
}

static void checkBlock(void) {
  if (subject->isPromised && countWithin(subject->from, subject->to) < Block)
    for (int i = 0; i < Block; ++i)
      if (!isWithin(inputs[i], subject->from, subject->to))
        inputs[i] = subject->isFloat ? (float)subject->to : subject->to;
  long before = violations, proven = countWithin(lowest, highest);
  subject->fitted(fitted, inputs);
  if (proven > 0)
    checkProven(*subject, lowest, highest);
  if (proven < Block)
    checkOthers(*subject, lowest, highest);
  if (before == 0 && violations > 0)
    fprintf(stderr, "first in the block from %a\n", inputs[0]);
}

/// On the inputs of the last block.
static void measurePlain(void) {
  subject->plain(plain, inputs);
  subject->exact(exact, inputs);
  for (int i = 0; i < Block; ++i)
    worstPlain =
        fmax(worstPlain, fabs(plain[i] - exact[i]) /
                             (subject->absolute > 0 ? 1 : fabs(exact[i])));
}

static void checkBetween(double from, double to) {
  for (int i = 0; i < Block; ++i) {
    double x = from + (to - from) * i / (Block - 1);
    inputs[i] = subject->isFloat ? (float)x : x;
  }
  checkBlock();
}

static void checkFloats(uint32_t stride) {
  for (uint64_t start = 0; start <= UINT32_MAX;
       start += (uint64_t)stride * Block) {
    for (uint32_t i = 0; i < Block; ++i) {
      union {
        uint32_t bits;
        float number;
      } both = {(uint32_t)start + i * stride};
      inputs[i] = both.number;
    }
    if (!subject->isPromised || countWithin(subject->from, subject->to) > 0)
      checkBlock();
  }
}

/// In ever narrower windows, down to neighbouring floats.
static void checkAround(double x) {
  for (int exponent = 0; exponent > -20; --exponent) {
    double radius = ldexp(fmax(fabs(x), 0x1p-10), exponent);
    checkBetween(x - radius, x + radius);
  }
}

/// Each beside ordinary lanes.
static void checkSpecialValues(void) {
  const double special[] = {NAN,     INFINITY, -INFINITY, 0.0,    -0.0,
                            FLT_MAX, -FLT_MAX, lowest,    highest};
  checkBetween(subject->from, subject->to);
  for (size_t i = 0; i < sizeof special / sizeof *special; ++i)
    inputs[i * 37] = special[i];
  checkBlock();
}

int main(int argc, char **argv) {
  if (argc != 5)
    return 2;
  subject = &cases[strtol(argv[1], NULL, 10)];
  lowest = strtod(argv[2], NULL);
  highest = strtod(argv[3], NULL);
  if (subject->isFloat) {
    lowest = (float)lowest;
    highest = (float)highest;
  }
  uint32_t stride = strtoul(argv[4], NULL, 10);
  if (stride == 0) {
    checkBetween(subject->from, subject->to);
    measurePlain();
    for (int i = 0; i < Block; ++i)
      printf("%g %g\n", inputs[i], fitted[i] - exact[i]);
    return 0;
  }
  double step = (subject->to - subject->from) / 64;
  for (int part = 0; part < 64; ++part) {
    checkBetween(subject->from + part * step,
                 subject->from + (part + 1) * step);
    measurePlain();
  }
  checkAround(subject->feature);
  checkSpecialValues();
  checkFloats(stride);
  printf("%ld %.3f %.2e\n", violations, worstShare, worstPlain);
  return 0;
}
