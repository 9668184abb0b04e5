// REQUIRES: x86-64
// RUN: %fmathc --emit=c -fmath-ulp=3.5 %s -o %t.c
// RUN: gcc -O3 -fopt-info-vec -S %t.c -o %t.s 2>&1 | FileCheck %s
// RUN: not grep vfmadd %t.s
// RUN: gcc -O3 -march=x86-64-v3 -fopt-info-vec -S %t.c -o %t.s 2>&1 | FileCheck %s
// RUN: grep -q 'vfmadd.*ps' %t.s
// RUN: %clang -O3 -Rpass=loop-vectorize -S %t.c -o %t.s 2>&1 | FileCheck %s

// A file that may look at exception flags keeps GCC's rules for them.
// RUN: gcc -E -dM %t.c | grep "FMATHC_KEEPS_EXCEPTIONS 0"
// RUN: %fmathc --emit=c -fmath-ulp=3.5 -include fenv.h %s | gcc -E -dM - | grep "FMATHC_KEEPS_EXCEPTIONS 1"

#include <math.h>

void plain(float *restrict out, const float *x, int n) {
  // CHECK-DAG: .c:[[#@LINE+1]]:{{.*}}vectorized
  for (int i = 0; i < n; ++i)
    out[i] = expf(x[i]) + logf(x[i]);
}

void withRoot(float *restrict out, const float *x, int n) {
  // CHECK-DAG: .c:[[#@LINE+1]]:{{.*}}vectorized
  for (int i = 0; i < n; ++i)
    out[i] = acosf(x[i]);
}

void withColdPath(float *restrict out, const float *x, int n) {
  // CHECK-DAG: .c:[[#@LINE+1]]:{{.*}}vectorized
  for (int i = 0; i < n; ++i)
    out[i] = sinf(x[i]);
}

static float sigmoid(float x) { return 1 / (1 + expf(-x)); }

void throughHelper(float *restrict out, const float *x, int n) {
  // CHECK-DAG: .c:[[#@LINE+1]]:{{.*}}vectorized
  for (int i = 0; i < n; ++i)
    out[i] = sigmoid(x[i]) * sigmoid(x[n + i]) * sigmoid(2 * x[i]);
}

void underCondition(float *restrict out, const float *x, int n) {
  // CHECK-DAG: .c:[[#@LINE+1]]:{{.*}}vectorized
  for (int i = 0; i < n; ++i)
    out[i] = x[i] > 1e-6f ? 20 * log10f(x[i]) : -120;
}
