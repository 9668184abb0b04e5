// What C becomes in MLIR, before and after the passes.

// RUN: %fmathc %x86 -O1 -fmath-ulp=3.5:tanh --emit=mlir %s | FileCheck %s
// RUN: %fmathc %x86 -O1 -fmath-ulp=3.5:tanh --emit=mlir-opt -c %s -o %t.mlir
// RUN: fmathc-opt %t.mlir | FileCheck %s --check-prefix=AFTER
// RUN: %fmathc %x86 -O1 -ffinite-math-only --emit=mlir %s | FileCheck %s --check-prefix=FINITE
// FINITE: fmath.assume %arg0 not_nan finite : f32

float tanhf(float);
float asinf(float);
void observe(float);

// CHECK-LABEL: func.func @calls(%arg0: f32)
// CHECK-SAME: #fmath.target<128, sqrt>
// CHECK: %[[T:.*]] = math.tanh %arg0 {fmath.ulp = 3.5
// CHECK: %[[A:.*]] = math.asin %[[T]] {fmath.errno} : f32
// CHECK: fmath.opaque "call observe"(%[[A]])
// AFTER-LABEL: func.func @calls
// AFTER-NOT: math.tanh
// AFTER: arith.divf
// AFTER: math.asin
void calls(float x) { observe(asinf(tanhf(x))); }

// CHECK-LABEL: func.func @ownFlags
// CHECK: arith.mulf %arg0, %arg1 : f32
// CHECK: arith.addf {{.*}} fastmath<reassoc> : f32
// CHECK: arith.divf {{.*}} fastmath<arcp> : f32
float ownFlags(float x, float y) {
  x *= y;
  {
#pragma clang fp reassociate(on)
    x += y;
  }
  {
#pragma clang fp reciprocal(on)
    return x / y;
  }
}

// CHECK-LABEL: func.func @choose
// CHECK: %[[C:.*]] = arith.cmpi sgt, %arg0
// CHECK: fmath.select %[[C]], %arg1, %arg2 : i1, f32
float choose(int which, float a, float b) { return which > 3 ? a : b; }

// CHECK-LABEL: func.func @loop
// CHECK-SAME: #fmath.target<256, fma|avx|sqrt|avx2|rounding>
// CHECK: cf.cond_br
// CHECK-DAG: fmath.assume {{.*}} from(0 : i64) to(2147483646 : i64)
// CHECK-DAG: fmath.opaque "load"
// CHECK-DAG: arith.fptosi
// CHECK-DAG: arith.addi {{.*}} overflow<nsw>
__attribute__((target("avx2,fma"))) int loop(const float *x, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += (int)x[i];
  return sum;
}
