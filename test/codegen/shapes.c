// REQUIRES: x86-64
// RUN: %fmathc -O2 -fmath-ulp=3.5 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=ulp --implicit-check-not=compiler.used

#include <math.h>

// CHECK-LABEL: @constant
// CHECK: ret float 1.0
float constant(void) { return expf(0); }

// CHECK-LABEL: @squared
// CHECK-NOT: fdiv
// CHECK: %[[SQUARE:.*]] = fmul float
// CHECK-NEXT: ret float %[[SQUARE]]
float squared(float x) { return powf(x, 2); }

// CHECK-LABEL: @straightLine
// CHECK: fdiv <4 x float>
void straightLine(float *x) {
  x[0] = tanhf(x[0]), x[1] = tanhf(x[1]);
  x[2] = tanhf(x[2]), x[3] = tanhf(x[3]);
}

// Inactive lanes get a harmless input.
// CHECK-LABEL: @conditional
// CHECK: select <8 x i1> {{.*}} splat (float 1.0
// CHECK: @llvm.fma.v8f32
__attribute__((target("avx2,fma"))) void conditional(float *x, int count) {
  for (int i = 0; i < count; i++)
    if (x[i] > 0)
      x[i] = logf(x[i]);
}

// CHECK-LABEL: @small
// CHECK: call float @fmath.tanh
__attribute__((minsize)) float small(float x) { return tanhf(x); }
