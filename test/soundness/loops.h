// What the loops of loops.py share with loop-runner.c.

#ifndef FMATHC_TEST_LOOPS_H
#define FMATHC_TEST_LOOPS_H

#include <stdlib.h>
#include <tgmath.h>

#ifndef real
#define real float
#endif

enum { Rows = 70 };

#define ROW(i) {(short)((i) % 5 - 2), 0, (real)(i) / 32 - 1}
#define TEN_ROWS(i)                                                            \
  ROW(i), ROW((i) + 1), ROW((i) + 2), ROW((i) + 3), ROW((i) + 4),              \
      ROW((i) + 5), ROW((i) + 6), ROW((i) + 7), ROW((i) + 8), ROW((i) + 9)
static const struct {
  short order;
  int unused;
  real weight;
} table[Rows] = {TEN_ROWS(0),  TEN_ROWS(10), TEN_ROWS(20), TEN_ROWS(30),
                 TEN_ROWS(40), TEN_ROWS(50), TEN_ROWS(60)};

// `places` are small indices, `n` is the loop's length and `m` an inner one's.
typedef void Loop(real *out, const real *a, const real *b, const int *places,
                  int n, int m, real scale);

void enlist(const char *name, Loop *loop, int mayOverlap);
void note(real value);
// Also changes the array `b` unless it is restricted, and may not return.
void observe(real value);

#define ANY_LOOP(name, qualifier, mayOverlap)                                  \
  static Loop name;                                                            \
  __attribute__((constructor)) static void name##Enlist(void) {                \
    enlist(#name, name, mayOverlap);                                           \
  }                                                                            \
  static void name(real *qualifier out, const real *qualifier a,               \
                   const real *qualifier b, const int *places, int n, int m,   \
                   real scale)
#define LOOP(name) ANY_LOOP(name, , 1)
#define RESTRICTED_LOOP(name) ANY_LOOP(name, restrict, 0)

#endif // FMATHC_TEST_LOOPS_H
