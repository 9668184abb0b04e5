// Times demo.c as fmathc and as Clang compiled it, and measures both errors.

#include "../test/accuracy/harness/Ulp.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { Length = 4096, Rounds = 40, CallsPerRound = 50, ErrorBatches = 256 };

typedef void Activation(float *y, const float *x, int n);
Activation activate, activateWithLibm;

static _Alignas(64) float x[Length], y[Length];

static void drawInputs(void) {
  for (int i = 0; i < Length; ++i)
    x[i] = (float)(12 * drand48() - 6);
}

static double nanosecondsNow(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static double timePerElement(Activation *activation) {
  double start = nanosecondsNow();
  for (int call = 0; call < CallsPerRound; ++call)
    activation(y, x, Length);
  return (nanosecondsNow() - start) / (CallsPerRound * Length);
}

static void report(const char *name, Activation *activation, double time) {
  double worst = 0;
  for (int batch = 0; batch < ErrorBatches; ++batch) {
    drawInputs();
    activation(y, x, Length);
    for (int i = 0; i < Length; ++i) {
      double exact = tanh((double)x[i]);
      worst = fmax(worst, ulpError(y[i], exact, /*isFloat=*/true));
    }
  }
  printf("%-9s %6.3f ns per element, worst error %.2f ULP in %d samples\n",
         name, time, worst, ErrorBatches * Length);
}

int main(void) {
  drawInputs();
  double clangTime = INFINITY;
  double fmathcTime = INFINITY;
  for (int round = 0; round < Rounds; ++round) {
    clangTime = fmin(clangTime, timePerElement(activateWithLibm));
    fmathcTime = fmin(fmathcTime, timePerElement(activate));
  }
  report("clang-22", activateWithLibm, clangTime);
  report("fmathc", activate, fmathcTime);
  printf("speed-up  %.1fx\n", clangTime / fmathcTime);
  return 0;
}
