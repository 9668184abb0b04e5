// Which text is edited, and which stays with a remark.
// RUN: %fmathc --emit=c -fmath-ulp=3.5 -fmath-remarks=all -I%S/Inputs %s -o %t.c 2>%t.err
// RUN: grep -v '^ *//' %t.c | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK <%t.err
// RUN: gcc -std=c99 -O2 -Wall -Wextra -pedantic -Werror -Wno-unknown-pragmas -I%S/Inputs -c %t.c -o %t.o
// RUN: %fmathc --emit=c -fmath-ulp=3.5 -I%S/Inputs %t.c | cmp - %t.c

// CHECK-NOT: fmathc_tanh
// CHECK: /* expf, within 3.5 ULP, for all arguments. */
// CHECK-NOT: fmathc_tanh
// CHECK: #line [[#@LINE+1]]
#include "header.h"
#include <errno.h>
#include <math.h>

// REMARK-DAG: header.h:{{.*}} tanhf stays a libm call: its name is written in a header

// CHECK: return fmathc_expf_3_5ulp /* ours */ (x);
float plain(float x) { return expf /* ours */ (x); }

// CHECK: #define AGREED(x) fmathc_logf_3_5ulp(x)
#define AGREED(x) logf(x)
float agreed(float x, float y) { return AGREED(x) + AGREED(y); }

// CHECK: #define DISPUTED(x) cosf(x)
// REMARK-DAG: sites.c:[[#@LINE+1]]:{{.*}} cosf stays a libm call: the uses of this macro differ
#define DISPUTED(x) cosf(x)
float permitted(float x) { return DISPUTED(x); }
float forbidden(float x) {
#pragma fmath ulp(off)
  return DISPUTED(x);
}

// CHECK: return TWICE(fmathc_expf_3_5ulp(x));
#define TWICE(x) ((x) + (x))
float argument(float x) { return TWICE(expf(x)); }

// CHECK: return NAMED(expf(x));
// REMARK-DAG: sites.c:[[#@LINE+2]]:{{.*}} a macro quotes or pastes this text
#define NAMED(x) ((x) + (float)sizeof #x)
float quoted(float x) { return NAMED(expf(x)); }

// CHECK: return fmathc_expf_3_5ulp(x) + 1;
float aliased(float x) { return ALIAS(x) + 1; }

// CHECK: return expf(x) + (float)errno;
// REMARK-DAG: sites.c:[[#@LINE+1]]:{{.*}} 'observes' uses errno
float observes(float x) { return expf(x) + (float)errno; }

// CHECK: inline float external(float x) { return expf(x); }
// REMARK-DAG: sites.c:[[#@LINE+1]]:{{.*}} not static may not call a static one
inline float external(float x) { return expf(x); }

// CHECK: return (float)fmathc_expf_3_5ulp(x);
// NOLINTNEXTLINE(performance-type-promotion-in-math-fn)
float narrowed(float x) { return (float)exp(x); }

// CHECK: static inline float always(float x) { return fmathc_sinf_3_5ulp_quarter(x); }
static float always(float x) { return sinf(x); }
// CHECK: float once(float x) { return fmathc_sinf_3_5ulp(x); }
static float once(float x) { return sinf(x); }
float small(float x) { return fabsf(x) < 1.5f ? always(x) + once(x) : 0; }
// LLVM merges the second sine into the first.
// CHECK: return fmathc_sinf_3_5ulp(x) + once(x);
float large(float x) { return sinf(x) + once(x); }

// CHECK: (int)((unsigned int)((int)((unsigned int)(n) / (unsigned int)(3))) % (unsigned int)(7))
int fromZero(int n) { return n >= 0 ? n / 3 % 7 : 0; }
// CHECK: n >= -1 ? n / 3 : 0
int fromMinusOne(int n) { return n >= -1 ? n / 3 : 0; }

float withoutMinusZero(int n) {
  float x = (float)n;
  // CHECK: return fmathc_abs32(x);
  return x < 0 ? -x : x;
}
float asStatement(int n) {
  float x = (float)n;
  // CHECK: if (1)
  // CHECK-NEXT: x = fmathc_abs32(x);
  if (x < 0)
    x = -x;
  return x;
}
float asReturns(int n) {
  float x = (float)n;
  // CHECK: if (1)
  // CHECK-NEXT: return fmathc_abs32(x);
  if (x < 0)
    return -x;
  return x;
}
float wrongForZero(int n) {
  float x = (float)n;
  // CHECK: return x <= 0 ? -x : x;
  return x <= 0 ? -x : x;
}
// CHECK: return x < 0 ? -x : x;
// REMARK-DAG: sites.c:[[#@LINE+1]]:{{.*}} not folded to fabs
float anyFloat(float x) { return x < 0 ? -x : x; }
