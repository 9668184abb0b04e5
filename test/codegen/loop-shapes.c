// Which loops get their math into vectors. test/soundness/loops.py checks that
// such loops keep their results.
//
// REQUIRES: x86-64
// DEFINE: %{cc} = %fmathc -march=x86-64-v3 -fmath-ulp=3.5 -fno-caret-diagnostics %s
// DEFINE: %{staged} = -Rpass=fmath-vectorize -c -o %t.o 2>&1 | FileCheck %s --implicit-check-not='in blocks'
// RUN: %{cc} -O2 %{staged}
// RUN: %{cc} -O3 -g %{staged}
// RUN: %{cc} -O2 -flto %{staged}
// RUN: %{cc} -O2 -flto=thin %{staged}
// RUN: for flag in -Os -fno-vectorize -fsanitize=address; do \
// RUN:   %{cc} -O2 $flag -Rpass=fmath-vectorize -c -o %t.o 2>&1 | not grep 'in blocks' || exit 1; done
// RUN: %{cc} -O2 -fopenmp-simd -S -emit-llvm -o - | FileCheck %s --check-prefix=IR

#include <math.h>
#include <stdlib.h>

void consume(float);
float produce(int);

// IR-LABEL: @inOrder(
// IR-NOT: reduce.fadd
float inOrder(const float *x, int n) {
  float sum = 0;
  float product = 1;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (int i = n - 1; i >= 0; i--) {
    sum += expf(x[i]);
    product *= cosf(x[i]);
  }
  return sum + product;
}

static const struct {
  int multiple;
  double amplitude;
} terms[400] = {{1, 2}, {-3, 0.5}, {7, 0.25}};

// IR-LABEL: @series(
// IR: @fmath.column
double series(double t) {
  double sum = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (int i = 399; i >= 0; i--)
    sum += terms[i].amplitude * sin(fmod(terms[i].multiple * t, 6.283));
  return sum;
}

void sideBySide(float *out, const float *at, int n, const float *x, int m) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (int i = 0; i < n; i++) {
    float sum = 0;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
    for (int j = 0; j < m; j++)
      sum += expf(at[i] * x[j]);
    out[i] = sum;
  }
}

void untilConverged(double *out, const double *mean, int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (int i = 0; i < n; i++) {
    double angle = mean[i];
    double step = 1;
    while (fabs(step) > 1e-9) {
      step = (angle - 0.3 * sin(angle) - mean[i]) / (1 - 0.3 * cos(angle));
      angle -= step;
    }
    out[i] = angle;
  }
}

void afterDotProduct(float *out, const float *w, const float *x, long n,
                     long m) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long j = 0; j < m; j++)
      sum += w[i * m + j] * x[j];
    out[i] = tanhf(sum);
  }
}

void noise(float *out, int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (int i = 0; i < n; i++)
    out[i] = logf((float)rand() + 1); // NOLINT(misc-predictable-rand)
}

void follower(float *audio, int n, float level) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (int i = 0; i < n; i++) {
    level = 0.9F * level + 0.1F * log10f(fabsf(audio[i]));
    audio[i] *= powf(10, -level);
  }
}

void intoAnotherFile(const float *restrict x, int n) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} in blocks
  for (int i = 0; i < n; i++)
    consume(sinf(x[i]));
}

// The callee might change x.
void mayBeChanged(const float *x, int n) {
  for (int i = 0; i < n; i++)
    consume(sinf(x[i]));
}

// The callee might look at out, or not return.
void mayBeSeen(float *out, int n) {
  for (int i = 0; i < n; i++)
    out[i] = sinf(produce(i));
}

float feedback(const float *x, int n, float y) {
  for (int i = 0; i < n; i++)
    y = tanhf(x[i] + y);
  return y;
}

float notWanted(const float *x, int n, float sum) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++)
    sum += expf(x[i]);
  return sum;
}

// IR-LABEL: @reordered(
// IR: reduce.fadd
float reordered(const float *x, int n, float sum) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++)
    sum += expf(x[i]);
  return sum;
}

// IR-LABEL: @straightLine(
// IR: fma.v4f32
void straightLine(float *restrict out, const float *x) {
  out[0] = tanhf(x[0]);
  out[1] = tanhf(x[1]);
  out[2] = tanhf(x[2]);
  out[3] = tanhf(x[3]);
}

// IR-LABEL: @simd(
// IR: fma.v8f32
void simd(float *out, const float *x, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++)
    out[i] = sinf(x[i]);
}

// IR-LABEL: @rarelyCalled(
// IR: call {{.*}} @fmath.erf
__attribute__((cold)) float rarelyCalled(float x) { return erff(x); }
