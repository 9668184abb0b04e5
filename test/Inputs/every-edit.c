// One function for each kind of edit that fmathc makes. The pragmas alone give
// the permissions, and with them the object needs no libm.

#include "every-edit.h"

#include <fmath.h>

#pragma fmath ulp(3.5)

// Vectors, with a cold path and its table for huge angles.
void sines(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = __builtin_sinf(x[i]);
}

// Large tables.
void powers(double *y, const float *x, int n) {
  FMATH_ULP(1)
  for (int i = 0; i < n; i++)
    y[i] = __builtin_pow(1.5 + i, x[i]);
}

// Masks.
void logsOfPositives(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++)
    if (x[i] > 0)
      y[i] = __builtin_logf(x[i]);
}

// Stages, with buffers on the stack.
float sumOfGaussians(const float *x, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += __builtin_expf(-x[i] * x[i]);
  return sum;
}

// A fit, with the original as its cold path.
void gelus(float *y, const float *x, int n) {
#pragma fmath fit(abs = 1e-5)
  for (int i = 0; i < n; i++)
    y[i] = x[i] == 0 ? 0 : x[i] * (1 + __builtin_erff(x[i] * 0.70710678F)) / 2;
}

// Calls that become several steps, with branches in their arguments.
void rotation(float x, int isBackwards, float *sine, float *cosine) {
  __builtin_sincosf(isBackwards && x != 0 ? -x : x, sine, cosine);
}

float modulus(float x, int isImaginary) {
  return __builtin_cabsf(isImaginary ? __builtin_complex(0.0F, x) : x);
}

// Flags that are mended, and a choice that is folded.
float magnitude(float x, int isWanted) {
#pragma float_control(precise, off)
  if (isWanted || x > 1)
    return x < 0 ? -x : x;
  return 0;
}
