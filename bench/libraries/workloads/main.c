// Prints a workload's results, and then its least time in ns per element.

#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/// Long enough for many runs; the rounds of bench/libraries/run add the rest.
static const double turnNanoseconds = 1e7;

double uniform(double from, double to) {
  return from + (to - from) * drand48();
}

void report(double result) { printf("%.17g\n", result); }

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(void) {
  srand48(1);
  prepare();
  run();
  reportResults();

  double least = INFINITY;
  for (double end = now() + turnNanoseconds; isinf(least) || now() < end;) {
    double start = now();
    int elements = run();
    least = fmin(least, (now() - start) / elements);
  }
  report(least);
}
