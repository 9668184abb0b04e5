// What `#pragma fmath fit` takes, and what it says of the rest.
//
// DEFINE: %{compile} = %fmathc %x86 -march=x86-64-v3 -O2 -S %s
// RUN: %{compile} -o %t.s -Rpass=fmath-fit -Rpass-missed=fmath-fit \
// RUN:   -fno-caret-diagnostics 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=CODE --implicit-check-not=fmath.fit < %t.s
// RUN: %{compile} -o - | diff - %t.s -I '\.loc\|\.file\|\.Ltmp\|\.Lfunc'
// RUN: %{compile} -O0 -o - | not grep fmath.fit
// RUN: %{compile} -g -ffast-math -flto=thin -o - | not grep 'call.*fmath.fit'

#include <errno.h>
#include <fmath.h>
#include <math.h>

static float logistic(float x) { return 1 / (1 + expf(-x)); }

// CODE-LABEL: helper:
// CODE-NOT: expf
// CODE: vfmadd{{.*}}ymm
// CODE-NOT: expf
void helper(float *restrict y, const float *restrict in, int n) {
  FMATH_FIT(abs = 1e-4)
  for (int i = 0; i < n; i++) {
    float x = in[i];
    FMATH_RANGE(x, 0, 2);
    // CHECK: fit.c:[[@LINE+1]]:{{.*}}remark: expression fitted on [0, 2] by a polynomial of degree {{.*}}; within abs = {{.*}} boxes, 8 lanes wide [
    y[i] = x * logistic(x);
  }
}

// CODE-LABEL: branches:
// CODE-NOT: logf
float branches(float x) {
  FMATH_FIT_EITHER(1e-4, 1e-4)
  FMATH_RANGE(x, 0, 4);
  if (x < 1)
    return 3 * x;
  // CHECK: remark: expression fitted on [0, 4] by a polynomial of degree 1 in x up to 0.9999999, then
  return logf(x);
}

// CODE-LABEL: difference:
float difference(float a, float b, float weight) {
  FMATH_FIT(abs = 1e-4)
  float gap = a - b;
  // CHECK: fit.c:[[@LINE+1]]:{{.*}}remark: expression fitted {{.*}} with straight tails{{.*}}other inputs take the original
  return weight * expf(-gap * gap);
}

static float permitted(float x) {
  FMATH_FIT(abs = 1e-3)
  // CHECK: fit.c:[[@LINE+1]]:{{.*}}remark: expression fitted on [0, 1]
  return expf(x);
}

// The permission reaches neither the caller's arithmetic nor its equal call.
// CODE-LABEL: caller:
// CODE: expf
float caller(float x) {
  FMATH_RANGE(x, 0, 1);
  return permitted(x) - expf(x);
}

// A sum keeps its order, and its terms are computed in vectors.
// CODE-LABEL: sum:
// CODE: vfmadd{{.*}}ymm
// CODE: vaddss
float sum(const float *x, int n) {
  FMATH_FIT(abs = 1e-4)
  float total = 0;
  for (int i = 0; i < n; i++)
    // CHECK: fit.c:[[@LINE+1]]:{{.*}}remark: expression fitted
    total += 0.5f * tanhf(x[i]);
  return total;
}

#pragma fmath fit(abs = 1e-5)

// CODE-LABEL: pole:
// CODE: tanf
float pole(float x) {
  FMATH_RANGE(x, -1, 1);
  // CHECK: fit.c:[[@LINE+1]]:{{.*}}remark: expression not fitted: it has a pole or no value at 0 [
  return 1 / tanf(x);
}

float spike(float x) {
  FMATH_RANGE(x, 0, 1);
  // CHECK: fit.c:[[@LINE+1]]:{{.*}}remark: expression not fitted: {{.*}}; the best reaches about abs = {{.*}}, and is worst at 0.{{3|29}}
  return sinf(x) + expf(-1e12f * (x - 0.3f) * (x - 0.3f));
}

float observes(float x) {
  errno = 0;
  return expf(x);
}

#pragma fmath fit(off)

float off(float x) { return expf(x); }
