// Under fast-math, formulas are simplified and narrowed, but lose no range.
//
// DEFINE: %{cc} = %fmathc -O2 -ffast-math -w -I%inputs %s
// RUN: %{cc} -o %t -lm && %t
// RUN: %{cc} -march=native -o %t -lm && %t
// RUN: %{cc} -DFORMULAS_ONLY --emit=mlir -o - | fmathc-opt --fmath-narrow --fmath-identity \
// RUN:   | FileCheck %s
// Without fast-math, they stay as written.
// RUN: %fmathc -O2 -fmath-ulp=3.5 -I%inputs %s -DFORMULAS_ONLY -c -o %t \
// RUN:   '-Rpass=fmath-(identity|narrow)' 2>&1 | count 0

#include "check.h"

#include <float.h>

// NOLINTBEGIN(performance-type-promotion-in-math-fn)
// CHECK-LABEL: @product(
// CHECK: arith.addf
// CHECK-NEXT: math.exp
// CHECK-NEXT: return
NOINLINE float product(float a, float b) { return expf(a) * expf(b); }

// CHECK-LABEL: @tightest(
// CHECK: math.exp {{.*}}ulp = 1.0
// CHECK-NEXT: return
NOINLINE float tightest(float a, float b) {
  float first = expf(a);
#pragma fmath ulp(1)
  return first / expf(b);
}

// CHECK-LABEL: @forbidden(
// CHECK-COUNT-2: math.exp
NOINLINE float forbidden(float a, float b) {
  float first = expf(a);
#pragma fmath ulp(off)
  return first * expf(b);
}

// CHECK-LABEL: @cancelled(
// CHECK-NOT: math.{{exp|log}}
// CHECK-LABEL: @otherBase(
// CHECK: math.log2
NOINLINE float cancelled(float a) { return logf(expf(a)); }
NOINLINE float otherBase(float a) { return log2f(expf(a)); }

// CHECK-LABEL: @tangent(
// CHECK: math.tan
NOINLINE double tangent(double a) { return sin(a) / cos(a); }

// CHECK-LABEL: @powers(
// CHECK-NOT: math.powf
// CHECK: return
NOINLINE double powers(double a) {
  return pow(a, 7) + pow(a, -2.5) + pow(a, 1.0 / 3) + pow(3, a);
}

// CHECK-LABEL: @sigmoidFloat(
// CHECK: fmath.function "logistic"
// CHECK-LABEL: @softplusDouble(
// CHECK: fmath.function "softplus"
NOINLINE float sigmoidFloat(float x) { return 1 / (1 + expf(-x)); }
NOINLINE double sigmoidDouble(double x) { return 1 / (1 + exp(-x)); }
NOINLINE float softplusFloat(float x) { return log1pf(expf(x)); }
NOINLINE double softplusDouble(double x) { return log(1 + exp(x)); }

// CHECK-LABEL: @density(
// CHECK-NOT: {{(mulf|exp) .*: f64$}}
// CHECK: math.exp {{.*}} : f32
// CHECK-NOT: {{(mulf|exp) .*: f64$}}
// CHECK: return
NOINLINE float density(float x) { return 0.3989 * exp(-0.5 * x * x); }

// In float, each of these would overflow or underflow on the way.
NOINLINE float ratio(float x) { return exp(x) / (exp(x) + 3.0); }
NOINLINE float logOfProduct(float a, float b) { return log((double)a * b); }
NOINLINE float amplified(float a, float b) { return exp(a) * b; }
NOINLINE float length(float a) { return log(sqrt((double)a * a + 2)); }
// And these would lose their digits.
NOINLINE float phase(float t) { return sin(6.283185307179586 * t); }
NOINLINE float elapsed(double now, double then) { return exp(then - now); }
// NOLINTEND(performance-type-promotion-in-math-fn)

#ifndef FORMULAS_ONLY
#pragma float_control(precise, on)
#pragma fmath ulp(off)

static void expectNear(const char *name, long double got, long double exact,
                       double ulp, int digits) {
  EXPECT(fabsl(got - exact) <= ldexpl(ulp, ilogbl(exact) - digits),
         "%s is %La, not %La", name, got, exact);
}
#define NEAR(got, exact) expectNear(#got, got, exact, 64, 23)

int main(void) {
  NEAR(product(1.5F, 2), expl(3.5));
  NEAR(tightest(1.5F, 2), expl(-0.5));
  NEAR(cancelled(3), 3);
  NEAR(tangent(2), tanl(2));
  NEAR(powers(1.25),
       powl(1.25, 7) + powl(1.25, -2.5) + cbrtl(1.25) + powl(3, 1.25));
  NEAR(density(1.5F), 0.3989 * expl(-1.125));
  EXPECT(density(1e30F) == 0, "the density far out");
  NEAR(ratio(200), 1);
  NEAR(logOfProduct(0x1p100F, 0x1p100F), 200 * logl(2));
  NEAR(logOfProduct(0x1p-100F, 0x1p-100F), -200 * logl(2));
  NEAR(amplified(-120, 0x1p120F), expl(-120) * 0x1p120);
  NEAR(amplified(120, 0x1p-120F), expl(120) * 0x1p-120);
  NEAR(length(0x1p100F), 100 * logl(2));
  NEAR(phase(1000000.125F), sqrtl(0.5));
  NEAR(elapsed(1e9 + 1.5, 1e9), expl(-1.5));

  for (int i = -200000; i < 200000; i++) {
    float x = (float)i * (i % 2 ? 4.3e-4F : 1.7e-5F);
    double wide = i * (i % 2 ? 3.5e-3 : 1.7e-5);
    expectNear("sigmoidf", sigmoidFloat(x), 1 / (1 + expl(-x)), 5, 23);
    expectNear("softplusf", softplusFloat(x), log1pl(expl(x)), 5, 23);
    expectNear("sigmoid", sigmoidDouble(wide), 1 / (1 + expl(-wide)), 5, 52);
    expectNear("softplus", softplusDouble(wide), log1pl(expl(wide)), 5, 52);
  }
  EXPECT(sigmoidFloat(-1e30F) == 0 && sigmoidFloat(1e30F) == 1 &&
             sigmoidDouble(-1e300) == 0 && sigmoidDouble(1e300) == 1,
         "the sigmoid's ends");
  EXPECT(softplusFloat(-1e30F) == 0 && softplusDouble(1e300) == 1e300,
         "softplus's ends");
  return failures != 0;
}
#endif
