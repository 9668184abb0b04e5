// A select written with `if` has the flags of the pragma over the `if`.

// DEFINE: %{check} = -O2 --emit=mlir-opt %s | FileCheck %s
// RUN: %fmathc %{check}
// RUN: %fmathc -ffast-math %{check}

#pragma float_control(precise, on)

// CHECK-LABEL: @precise(
// CHECK: fmath.select %{{[0-9]+}}, %{{[0-9]+}}, %arg0 : i1
float precise(float x) {
  if (x < 0)
    x = -x;
  return x;
}

// CHECK-LABEL: @granted(
// CHECK: math.absf
float granted(float x) {
  {
#pragma float_control(precise, off)
    if (x < 0)
      x = -x;
  }
  return x + 1;
}

// CHECK-LABEL: @onlyTheComparison(
// CHECK: fmath.select
float onlyTheComparison(float x) {
  int isNegative;
  {
#pragma float_control(precise, off)
    isNegative = x < 0;
  }
  if (isNegative)
    x = -x;
  return x;
}

// y may be a NaN that no fast operation touches.
// CHECK-LABEL: @passesBy(
// CHECK: fmath.select {{.*}}, %arg1 : i1
float passesBy(float x, float y) {
  {
#pragma float_control(precise, off)
    if (x < 0)
      y = 0;
  }
  return y;
}

// CHECK-LABEL: @clamp(
// CHECK-NOT: fmath.select
// CHECK: arith.minnumf
// CHECK-NEXT: arith.maxnumf
float clamp(float x) {
#pragma float_control(precise, off)
  if (x < -1)
    return -1;
  if (x > 1)
    return 1;
  return x;
}
