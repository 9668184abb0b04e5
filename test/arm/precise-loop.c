// Fast-math gives up subnormals only in the code that it covers.

// RUN: %fmathc --target=armv7a-linux-gnueabihf -mcpu=cortex-a9 -mfpu=neon -O2 \
// RUN:   -funsafe-math-optimizations -S %s -o - | FileCheck %s

// CHECK: vadd.f32 q
// CHECK-NOT: vmul.f32 {{[qd]}}
// CHECK: vmul.f32 s
// CHECK-NOT: vmul.f32 {{[qd]}}
void mixed(float *x, float *y, int count) {
  for (int i = 0; i < count; i++)
    x[i] += 1;
  for (int i = 0; i < count; i++) {
#pragma float_control(precise, on)
    y[i] *= 3;
  }
}
