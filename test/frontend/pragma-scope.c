// A pragma holds to the end of its block, through macros, and beats the options.
// It survives preprocessing.

// DEFINE: %{check} = --emit=mlir -O2 | FileCheck %s --implicit-check-not=fmath.ulp
// RUN: %fmathc %s %{check} --check-prefixes=CHECK,NONE
// RUN: %fmathc %s -fmath-ulp=9 %{check} --check-prefixes=CHECK,OPTION
// RUN: %fmathc %s -fmath-ulp=off -ffast-math %{check} --check-prefixes=CHECK,NONE
// RUN: %fmathc -E %s -o %t.i && %fmathc %t.i %{check} --check-prefixes=CHECK,NONE
// RUN: %fmathc -E -P %s | %fmathc -xc - %{check} --check-prefixes=CHECK,NONE

#include <fmath.h>
#include <math.h>

// CHECK-LABEL: @blocks
// NONE: math.exp
// OPTION: math.exp {{.*}}fmath.ulp = 9.0
// CHECK: math.log {{.*}}fmath.ulp = 4.0
// CHECK: math.sin
// CHECK: math.cos {{.*}}fmath.ulp = 4.0
// NONE: math.tanh
// OPTION: math.tanh {{.*}}fmath.ulp = 9.0
float blocks(float x) {
  x = expf(x);
  {
#pragma fmath ulp(4)
    x = logf(x);
    {
#pragma fmath ulp(off)
      x = sinf(x);
    }
    x = cosf(x);
  }
  return tanhf(x);
}

#define BOUND 5
#define LOOSELY(value) ({ FMATH_ULP(BOUND)(value); })
#define EXP(x) expf(x)

// CHECK-LABEL: @macros
// CHECK: math.exp {{.*}}fmath.ulp = 5.0
// NONE: math.exp
// OPTION: math.exp {{.*}}fmath.ulp = 9.0
float macros(float x) {
  x = LOOSELY(EXP(x));
  return EXP(x);
}

#pragma fmath ulp(off)
static float exactly(float x) { return expf(x); }
#pragma fmath ulp(6)
static float withinSix(float x) { return expf(x); }
#pragma fmath ulp(7)

// Inlined side by side, the three calls neither merge nor share a permission.
// CHECK-LABEL: @inlined
// CHECK: math.exp
// CHECK: math.exp {{.*}}fmath.ulp = 6.0
// CHECK: math.exp {{.*}}fmath.ulp = 7.0
void inlined(volatile float *out, float x) {
  *out = exactly(x);
  *out = withinSix(x);
  *out = expf(x);
}
