// A running maximum vectorizes exactly when NaN and the sign of zero are waived.

// DEFINE: %{cc} = %fmathc %x86 -O2 -c %s -o %t.o -Rpass=loop-vectorize -Rpass-missed=fmath
// DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{cc} -fno-honor-nans -fno-signed-zeros %{check} --check-prefix=VECTOR
// RUN: %{cc} -DBY_PRAGMA %{check} --check-prefix=VECTOR
// RUN: %{cc} -fno-honor-nans %{check} --check-prefix=BLOCKED -DLACKS='nsz; add -fno-signed-zeros'
// RUN: %{cc} -fno-signed-zeros %{check} --check-prefix=BLOCKED -DLACKS='nnan; add -fno-honor-nans'
// VECTOR-COUNT-2: remark: vectorized loop
// BLOCKED: remark: this choice is not folded to fmax: it lacks [[LACKS]] (cost: {{.*}}) [-Rpass-missed=fmath-select]
// BLOCKED: remark: this choice is not folded to fmin: it lacks [[LACKS]] (

#ifdef BY_PRAGMA
#pragma float_control(precise, off)
#endif

float largest(const float *x, int count) {
  float best = -100;
  for (int i = 0; i < count; i++)
    if (x[i] > best)
      best = x[i];
  return best;
}

double smallest(const double *x, int count) {
  double best = 100;
  for (int i = 0; i < count; i++)
    best = best <= x[i] ? best : x[i];
  return best;
}
