// Every way to write a call reaches the same kernel.
//
// DEFINE: %{cc} = %fmathc -fmath-ulp=3.5 -I%inputs %s -o %t
// RUN: %{cc} -O0 -lm && %t
// RUN: %{cc} -O2 -lm && %t
// RUN: %{cc} -O2 -lm -march=native && %t
// RUN: %{cc} -O1 -DCALLS_ONLY -c && llvm-nm --undefined-only %t | not grep -v hf
// RUN: %{cc} -O1 -DCALLS_ONLY %x86 -march=x86-64-v3 -S -o - | FileCheck %s

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "check.h"

#include <tgmath.h>

typedef float Float8 __attribute__((vector_size(32)));
typedef double Double3 __attribute__((ext_vector_type(3)));
typedef int Int8 __attribute__((vector_size(32)));

// CHECK-LABEL: ofEight:
// CHECK-NOT: {{vfmadd...ss}}
// CHECK: vfmadd{{...}}ps {{.*}}ymm
// CHECK-NOT: {{vfmadd...ss}}
// CHECK-LABEL: ofThree:
NOINLINE void ofEight(Float8 *v) { *v = __builtin_elementwise_sin(*v); }
NOINLINE void ofThree(Double3 *v) {
  *v = __builtin_elementwise_pow(v[0], v[1]);
}
NOINLINE void scaled(Float8 *v, const Int8 *n) {
  *v = __builtin_elementwise_floor(__builtin_elementwise_ldexp(*v, *n));
}

NOINLINE float plain(float x) { return sinf(x); }
NOINLINE float builtin(float x) { return __builtin_sinf(x); }
NOINLINE float generic(float x) { return sin(x); }
NOINLINE float elementwise(float x) { return __builtin_elementwise_sin(x); }
NOINLINE float genericModulus(float complex z) { return fabs(z) + carg(z); }
NOINLINE double power(double x, double y) { return pow(x, y); }
NOINLINE double extensions(double x) { return exp10(x) + exp10f((float)x); }

// clang-format off
#define HALVES(X)                                                              \
  X(exp) X(exp2) X(exp10) X(log) X(log2) X(log10) X(sin) X(cos) X(tan) X(asin) \
  X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(sqrt) X(floor) X(round)
// clang-format on
#define HALF(name)                                                             \
  NOINLINE _Float16 name##Half(_Float16 x) { return __builtin_##name##f16(x); }
HALVES(HALF)

#ifndef CALLS_ONLY
static void checkHalves(const char *name, _Float16 (*ours)(_Float16),
                        double (*libm)(double)) {
  for (uint32_t bits = 0; bits < 0x10000; bits++) {
    _Float16 x = __builtin_bit_cast(_Float16, (uint16_t)bits);
    double exact = libm(x);
    double got = ours(x);
    int exponent = fabs(exact) < 0x1p-14 ? -14 : ilogb(exact);
    EXPECT(isnan(exact) ? isnan(got)
           : fabs(exact) >= 65520
               ? got == copysign(INFINITY, exact)
               : fabs(got - exact) <= ldexp(1.0, exponent - 10),
           "%s of the _Float16 %a is %a, not %a", name, (double)x, got, exact);
  }
}

int main(void) {
  static const double folded = __builtin_fmax(1, 2);
  EXPECT(folded == 2, "a static initializer");

  const Float8 x = {-0.0F, 1e-40F, 0.5F, 3, -1e4F, 1e30F, 7, 2.5F};
  Float8 sines = x;
  ofEight(&sines);
  Float8 halved = x;
  scaled(&halved, &(Int8){-1, -1, -1, -1, -1, -1, -1, -1});
  for (int i = 0; i < 8; i++) {
    float want = plain(x[i]);
    float all[] = {sines[i], builtin(x[i]), generic(x[i]), elementwise(x[i])};
    for (int way = 0; way < COUNT(all); way++)
      EXPECT(bitsOf(all[way]) == bitsOf(want), "way %d of lane %d", way, i);
    EXPECT(halved[i] == floor(x[i] / 2), "floor of ldexp in lane %d", i);
  }

  Double3 v[] = {{1.5, -2, 1e10}, {2.25, 3, -0.3}};
  Double3 bases = v[0];
  ofThree(v);
  for (int i = 0; i < 3; i++)
    EXPECT(v[0][i] == power(bases[i], v[1][i]), "pow in lane %d", i);
  EXPECT(isWithin(genericModulus(-2), 2 + M_PI, 3.5), "tgmath.h on a complex");
  EXPECT(fabs(extensions(2) - 200) < 1e-4, "exp10");

#define CHECK(name) checkHalves(#name, name##Half, (name));
  HALVES(CHECK)
  return failures != 0;
}
#endif
