// Runs a batch of programs, and checks each observed value against its
// inferred range and against the reference.
//
// Usage: runner SEED <RANGES, where a line of RANGES is "SITE LOW HIGH KINDS".
// Prints "fault PROGRAM TEXT" for each faulty program, then "count N TEXT".

#include "program.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  InputsPerProgram = 200,
  MostSites = 1 << 16,
  MostRanges = 1 << 20,
  LongestTrace = 1 << 20
};

/// In the order of KINDS in check.py.
enum Kind { Ordinary = 0, NaN = 1, MinusZero = 2, PlusZero = 4, Subnormal = 8 };

/// Holds every double and every int64_t exactly.
typedef long double Number;
_Static_assert(LDBL_MANT_DIG >= 64, "long double is too narrow");

struct Range {
  Number low, high;
  unsigned kinds;
  /// A site has several when the optimizer has copied its call.
  const struct Range *next;
};

struct Observation {
  int site;
  enum Kind kind;
  Number value;
};

struct Inputs {
  float x, y;
  double d;
  int n;
  int64_t m;
};

static const struct Range *rangesOfSite[MostSites];
static struct Observation expected[LongestTrace];
static size_t expectedCount, observedCount;
static bool isReference;
static jmp_buf endOfRun;
static char fault[200];
static size_t definedRuns, rangeChecks, comparisons;

static _Noreturn void fail(const char *message) {
  fprintf(stderr, "error: %s\n", message);
  exit(EXIT_FAILURE);
}

static void readRanges(void) {
  static struct Range ranges[MostRanges];
  char line[200];
  for (struct Range *range = ranges; fgets(line, sizeof line, stdin); ++range) {
    char *rest = line;
    unsigned long site = strtoul(rest, &rest, 10);
    if (site >= MostSites || range == ranges + MostRanges)
      fail("the batch is too large");
    range->low = strtold(rest, &rest);
    range->high = strtold(rest, &rest);
    range->kinds = strtoul(rest, &rest, 10);
    range->next = rangesOfSite[site];
    rangesOfSite[site] = range;
  }
}

static bool isInRange(struct Observation seen) {
  for (const struct Range *range = rangesOfSite[seen.site]; range;
       range = range->next)
    if ((range->kinds & seen.kind) == seen.kind &&
        (seen.kind == NaN ||
         (range->low <= seen.value && seen.value <= range->high)))
      return true;
  return false;
}

static bool isSame(struct Observation a, struct Observation b) {
  return a.site == b.site && a.kind == b.kind &&
         (a.kind == NaN || a.value == b.value);
}

void abandonInput(void) { longjmp(endOfRun, 1); }

static void observe(struct Observation seen) {
  if (isReference) {
    if (expectedCount == LongestTrace)
      abandonInput();
    expected[expectedCount++] = seen;
    return;
  }
  // The reference lacks a program's inexact part, which comes last.
  if (observedCount < expectedCount) {
    struct Observation right = expected[observedCount++];
    ++comparisons;
    if (!isSame(seen, right)) {
      snprintf(fault, sizeof fault,
               "site %d saw %.19Lg, but at -O0 site %d saw %.19Lg", seen.site,
               seen.value, right.site, right.value);
      abandonInput();
    }
  }
  ++rangeChecks;
  if (!isInRange(seen)) {
    snprintf(fault, sizeof fault, "site %d saw %.19Lg, outside its range",
             seen.site, seen.value);
    abandonInput();
  }
}

static enum Kind kindOf(double value, double leastNormal) {
  if (isnan(value))
    return NaN;
  if (value == 0)
    return signbit(value) ? MinusZero : PlusZero;
  return fabs(value) < leastNormal ? Subnormal : Ordinary;
}

void observeFloat(int site, float value) {
  observe((struct Observation){site, kindOf(value, FLT_MIN), value});
}
void observeDouble(int site, double value) {
  observe((struct Observation){site, kindOf(value, DBL_MIN), value});
}
void observeInt64(int site, int64_t value) {
  observe((struct Observation){site, Ordinary, value});
}
void observeInt32(int site, int32_t value) { observeInt64(site, value); }
void observeInt16(int site, int16_t value) { observeInt64(site, value); }
void observeInt8(int site, int8_t value) { observeInt64(site, value); }

static int below(int limit) { return (int)(drand48() * limit); }

static double withAnySign(double size) { return below(2) ? size : -size; }

#define ONE_OF(values) (values)[below(sizeof(values) / sizeof *(values))]

static double drawReal(bool isFloat) {
  static const double edges[] = {0,       INFINITY, NAN,          FLT_TRUE_MIN,
                                 FLT_MIN, FLT_MAX,  DBL_TRUE_MIN, DBL_MIN,
                                 DBL_MAX};
  double landmark = withAnySign(landmarks[below(landmarkCount)]);
  float away = (float)withAnySign(INFINITY);
  switch (below(8)) {
  case 0:
    return withAnySign(ONE_OF(edges));
  case 1:
    return landmark;
  case 2:
    return isFloat ? nextafterf((float)landmark, away)
                   : nextafter(landmark, away);
  case 3:
    return withAnySign(
        ldexp(1 + drand48(), isFloat ? below(277) - 149 : below(2098) - 1074));
  case 4:
  case 5:
    return withAnySign(ldexp(drand48(), below(12)));
  default:
    return withAnySign(drand48() * 1.25);
  }
}

/// Small, next to a power of two, or of any size.
static int64_t drawInteger(int bits) {
  uint64_t size = below(20);
  if (below(4) == 0)
    size = (1ULL << below(bits)) + below(3) - 1;
  else if (below(3) == 0)
    size =
        ((uint64_t)mrand48() << 32 ^ (uint32_t)mrand48()) >> (63 - below(bits));
  return (int64_t)(below(3) ? size : -size);
}

/// Returns whether the run came to its end.
static bool run(Program *program, const struct Inputs *in) {
  if (setjmp(endOfRun))
    return false;
  program(in->x, in->y, in->d, in->n, in->m);
  return true;
}

static bool passes(int index, const struct Inputs *inputs) {
  expectedCount = observedCount = 0;
  isReference = true;
  if (!run(references[index], inputs))
    return true;
  ++definedRuns;
  isReference = false;
  if (!run(programs[index], inputs))
    return false;
  if (observedCount == expectedCount)
    return true;
  snprintf(fault, sizeof fault, "site %d was reached only at -O0",
           expected[observedCount].site);
  return false;
}

static void checkProgram(int index) {
  for (int i = 0; i < InputsPerProgram; ++i) {
    struct Inputs in = {(float)drawReal(true), (float)drawReal(true),
                        drawReal(false), (int)drawInteger(32), drawInteger(64)};
    if (!passes(index, &in)) {
      printf("fault %d %s, for x = %a, y = %a, d = %a, n = %d, m = %lld\n",
             index, fault, in.x, in.y, in.d, in.n, (long long)in.m);
      return;
    }
  }
}

int main(int argc, char **argv) {
  if (argc != 2)
    fail("usage: runner SEED <RANGES");
  srand48(strtol(argv[1], NULL, 10));
  readRanges();
  for (int index = 0; programs[index]; ++index)
    checkProgram(index);
  printf("count %zu runs\n", definedRuns);
  printf("count %zu values checked against their range\n", rangeChecks);
  printf("count %zu values compared with -O0\n", comparisons);
  return EXIT_SUCCESS;
}
