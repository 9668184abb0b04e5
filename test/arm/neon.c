// Which code is on NEON, under which flags.

// DEFINE: %{cc} = %fmathc --target=armv7a-linux-gnueabihf -mcpu=cortex-a9 -mfpu=neon -O2 -S %s -o -
// DEFINE: %{off} = | FileCheck %s --check-prefixes=CHECK,OFF --implicit-check-not='{{v(add|sub|mul|mla|cgt|clt)\.f32\s+[qd]}}'
// DEFINE: %{on} = | FileCheck %s --check-prefixes=CHECK,ON
// RUN: %{cc} -Werror %{off}
// RUN: %{cc} -fno-signed-zeros -ffinite-math-only %{off}
// RUN: %{cc} -ffast-math -fdenormal-fp-math=ieee %{off}
// RUN: %{cc} -fdenormal-fp-math=ieee -ffast-math %{off}
// RUN: %{cc} -fdenormal-fp-math=positive-zero %{off}
// RUN: %{cc} -fdenormal-fp-math=preserve-sign %{on}
// RUN: %{cc} -ffast-math %{on}
// RUN: %{cc} -funsafe-math-optimizations %{on}
// RUN: %{cc} -Rpass-missed=fmath 2>&1 > /dev/null | FileCheck %s --check-prefix=REMARK

// CHECK-LABEL: squash:
// OFF: vmul.f32 s
// ON: vmul.f32 q
void squash(float *x, int count) {
#pragma fmath ulp(3.5)
  // REMARK: neon.c:[[@LINE+1]]:3: remark: loop not vectorized: {{.*}} -fdenormal-fp-math=preserve-sign (cost: {{.*}}) [-Rpass-missed=fmath-vectorize]
  for (int i = 0; i < count; i++)
    x[i] = __builtin_tanhf(x[i]);
}

// CHECK-LABEL: forced:
// ON: vadd.f32 q
void forced(float *x, int count) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < count; i++)
    x[i] += 1;
}

// CHECK-LABEL: integers:
// CHECK: vadd.i32 q
void integers(int *x, int count) {
  for (int i = 0; i < count; i++)
    x[i] += 1;
}

#ifdef __ARM_NEON
#include <arm_neon.h>

// CHECK-LABEL: intrinsics:
// CHECK: vmul.f32 q
void intrinsics(float *x, int count) {
  for (int i = 0; i < count; i += 4)
    vst1q_f32(x + i, vmulq_f32(vld1q_f32(x + i), vld1q_f32(x)));
}
#endif
