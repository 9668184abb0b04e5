// Which expressions are fitted in the source, and which stay with a remark.
// RUN: %fmathc --emit=c -fmath-remarks=all %s -o %t.c 2>%t.err
// RUN: grep -v '^ *//' %t.c | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK <%t.err
// RUN: gcc -std=c99 -O2 -Wall -Wextra -pedantic -Werror -Wno-unknown-pragmas -c %t.c -o %t.o
// RUN: %fmathc --emit=c %t.c | cmp - %t.c

// The fits keep their bounds under another compiler, whether it fuses or not.
// DEFINE: %{check} = %S/../fitting/check.py random --fmathc=%fmathc --count=30
// RUN: %{check} --cflags= --as-c=gcc
// RUN: %if avx2 %{ %{check} --seed=2 --cflags=-march=x86-64-v3 --as-c=gcc %}

#include <math.h>

#pragma fmath fit(abs = 1e-4)

static float bell(float x) { return expf(-x * x); }

void array(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++)
    // CHECK: y[i] = (1 ? fmathc_fit_{{.*}}(x[i]) : 0.5f * tanhf(x[i]) + 1);
    // REMARK-DAG: fits.c:[[#@LINE+1]]:{{.*}} expression fitted on
    y[i] = 0.5f * tanhf(x[i]) + 1;
}

// CHECK: return (1 ? fmathc_fit_{{.*}}(x) : 2 * bell(x) + 1);
float throughHelper(float x) { return 2 * bell(x) + 1; }

// CHECK: return 1 / tanf(x);
// REMARK-DAG: fits.c:[[#@LINE+1]]:{{.*}} not fitted: it has a pole
float pole(float x) { return 1 / tanf(x); }

// The variable is still evaluated once.
// CHECK: return (1 ? fmathc_fit_{{.*}}(*x++) : 2 * tanhf(*x++));
float once(const float *x) { return 2 * tanhf(*x++); }

// CHECK: return tanhf(x) * (++*count, x);
// REMARK-DAG: fits.c:[[#@LINE+1]]:{{.*}} not fitted: it has a side effect
float effect(float x, int *count) { return tanhf(x) * (++*count, x); }
