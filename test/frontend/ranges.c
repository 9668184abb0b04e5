// What ranges make of C. Each line that has no remark below must get none.

// DEFINE: %{cc} = %fmathc %x86 -march=haswell -fmath-ulp=3.5 -fmath-ulp=off:sqrt -c %s -o %t.o -fno-caret-diagnostics
// RUN: %{cc} -O2 '-Rpass=fmath-(unsigned|range)' -Rpass-missed=fmath-unsigned 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %{cc} -O1 -Rpass=fmath-approx 2>&1 | FileCheck %s --check-prefix=CUT
// RUN: %{cc} -O0 -Rpass=fmath-unsigned 2>&1 | count 0
// RUN: %{cc} -O2 -Rpass=loop-vectorize 2>&1 | FileCheck %s --check-prefix=LOOP

#include <fmath.h>
#include <math.h>

// CHECK-DAG: :[[@LINE+1]]:{{.*}} signed remainder made unsigned: its operands lie in [0, 2147483647] and [7, 7] [-Rpass=fmath-unsigned]
int ofMagnitude(float x) { return (int)fabsf(x) % 7; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} signed division made unsigned
int ofSquare(float x) { return (int)(x * x) / 10; }
int ofProduct(float x, float y) { return (int)(x * y) / 10; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} signed remainder made unsigned
int ofExponential(float x) { return (int)expf(x) % 10; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} lie in [0, 254] and [3, 3]
int ofWave(float x) { return (int)((sinf(x) + 1) * 127) / 3; }
int ofLowerWave(float x) { return (int)((sinf(x) + 0.99F) * 127) / 3; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} lie in [0, 255] and [3, 3]
int ofClamp(float x) { return (int)(fminf(fmaxf(x, 0), 1) * 255) / 3; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} signed division made unsigned
int guarded(float x) { return x > 0 ? (int)x / 3 : 0; }
int wraps(float x) { return (signed char)(int)fabsf(x) / 3; }

void bins(int *out, const float *x, int count) {
  for (int i = 0; i < count; i++)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} division stays signed: the dividend may be negative, {{.*}} add __builtin_assume(dividend >= 0)
    out[i] = (int)x[i] / 3;
}

void binsAsAdvised(int *out, const float *x, int count) {
  for (int i = 0; i < count; i++) {
    int dividend = (int)x[i];
    __builtin_assume(dividend >= 0);
    out[i] = dividend / 3;
  }
}

void lengths(float *x, const float *y, int count) {
  // LOOP: :[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < count; i++)
    x[i] = sqrtf(x[i] * x[i] + y[i] * y[i]);
}

void otherSides(float *x, int count) {
  // LOOP: :[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < count; i++) {
    float side = fminf(fabsf(x[i]), 1);
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} square root cannot set errno: its argument lies in [0, 1] [
    x[i] = sqrtf(1 - side * side);
  }
}
void feedsKernel(float *x, int count) {
  // LOOP: :[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < count; i++)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} square root cannot set errno
    x[i] = expf(sqrtf(2 - fminf(x[i], 1)));
}
float mayFail(float x, float y) { return sqrtf(x * x - y * y); }

// CUT-DAG: :[[@LINE+1]]:{{.*}} expf replaced by inline code within 3.5 ULP, cut to the range [-inf, 0] or NaN
float bell(float x) { return expf(-x * x); }
// CUT-DAG: :[[@LINE+1]]:{{.*}} cut to the range [1, inf] or NaN
float logOfSquare(float x) { return logf(1 + x * x); }
// CUT-DAG: :[[@LINE+1]]:{{.*}} acosf {{.*}} cut to the range [0, 1]
float angle(float x) { return acosf(fminf(fmaxf(x, 0), 1)); }
// CUT-DAG: :[[@LINE+1]]:{{.*}} powf {{.*}} cut to the range [0, 1] or NaN by [2.2, 2.2]
float curve(float x) { return powf(x < 0 ? 0 : x > 1 ? 1 : x, 2.2F); }

void waves(float *out, int count, int other) {
  for (int i = 0; i < count; i++) {
    // CUT-DAG: :[[@LINE+1]]:{{.*}} sinf {{.*}} cut to the range [0, 6.2832
    out[i] = sinf(2 * M_PI * i / count);
    // CUT-DAG: :[[@LINE+1]]:{{.*}} sinf replaced by inline code within 3.5 ULP, {{scalar|[0-9]+ lanes}}
    out[i] += sinf(2 * M_PI * i / other);
  }
}

float promised(float x) {
  FMATH_RANGE(x, -1, 1);
  // CUT-DAG: :[[@LINE+1]]:{{.*}} tanhf {{.*}} cut to the range [-1, 1], scalar
  return tanhf(x);
}
