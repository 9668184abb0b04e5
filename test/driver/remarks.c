// DEFINE: %{cc} = %fmathc -O2 -fmath-ulp=4 -c %s -o %t.o -fno-caret-diagnostics
// DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{cc} 2>&1 | count 0
// RUN: %{cc} -Rpass=fmath-approx %{check} --check-prefix=PASSED
// RUN: %{cc} -Rpass=fmath -O0 %{check} --check-prefix=PASSED
// RUN: %{cc} -fmath-remarks %{check} --check-prefix=PASSED
// RUN: %{cc} -fmath-remarks=missed %{check} --check-prefix=MISSED
// RUN: %{cc} -fmath-remarks=all %{check} --check-prefixes=PASSED,MISSED
// RUN: %{cc} -foptimization-record-file=%t.yaml -foptimization-record-passes=fmath
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

#include <errno.h>
#include <math.h>

// Once, however often it is inlined.
// PASSED-DAG: remarks.c:[[@LINE+1]]:39: remark: tanhf replaced by inline code within 3.5 ULP, {{.*}} [-Rpass=fmath-approx]
static float squash(float x) { return tanhf(x); }

float twice(float x, float y) { return squash(x) * squash(y); }

// PASSED-DAG: remarks.c:[[@LINE+2]]:{{.*}} log on float data replaced by inline float code within 3.5 ULP
// NOLINTNEXTLINE(performance-type-promotion-in-math-fn)
float narrowed(float x) { return log(x); }

// MISSED-DAG: remarks.c:[[@LINE+1]]:{{.*}} cbrtf stays a libm call
float root(float x) { return cbrtf(x) + (float)errno; }

// YAML: --- !Passed
// YAML-NEXT: Pass: fmath-approx
// YAML: Function: twice
// YAML: Callee: tanhf
// YAML: Bound: '3.5'
// YAML: --- !Missed
