// RUN: fmathc-opt --fmath-expand-kernels --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s --implicit-check-not=fastmath
// RUN: fmathc-opt --fmath-expand-kernels --fmath-to-llvm --split-input-file \
// RUN:   --verify-diagnostics %s | FileCheck %s --check-prefix=LLVM

// Without the hardware, there is no FMA: it would become a call.
// CHECK-LABEL: @plain
// CHECK-NOT: math.fma
// CHECK: fmath.rarely
// CHECK-NOT: math.fma
// CHECK: return
// LLVM-LABEL: @plain
// LLVM: llvm.cond_br {{.*}} weights([1, 2000])
func.func @plain(%x: f32) -> f32 {
  %0 = fmath.approx "exp"(%x) ulp 3.5 fastmath<fast> : f32
  return %0 : f32
}

// Two registers go in lock step, and share one branch.
// CHECK-LABEL: @two_registers
// CHECK-COUNT-2: vector.shuffle %arg0
// CHECK: math.fma {{.*}} : vector<8xf32>
// CHECK: :2 = fmath.rarely %{{.*}} : vector<8xi1>
// CHECK-NOT: fmath.rarely
// CHECK: return
func.func @two_registers(%x: vector<16xf32>) -> vector<16xf32>
    attributes {fmath.target = #fmath.target<256, fma|avx>} {
  %0 = fmath.approx "exp"(%x) ulp 3.5 : vector<16xf32>
  return %0 : vector<16xf32>
}

// CHECK-LABEL: @tables
// CHECK: fmath.lookup
// CHECK: fmath.scale
// LLVM-LABEL: @tables
// LLVM: llvm.x86.avx512.vpermi2var.ps.512
// LLVM: llvm.x86.avx512.mask.scalef.ps.512
// LLVM: llvm.x86.avx512.mask.getmant.ss
// LLVM: llvm.load
// LLVM: llvm.x86.avx512.mask.scalef.ss
func.func @tables(%v: vector<4xf32>, %x: f32) -> (vector<4xf32>, f32)
    attributes {fmath.target = #fmath.target<512, fma|avx|avx512>} {
  %0 = fmath.approx "exp"(%v) ulp 3.5 : vector<4xf32>
  %1 = fmath.approx "log"(%x) ulp 3.5 : f32
  %2 = fmath.approx "exp"(%1) ulp 3.5 cut "unclamped" : f32
  return %0, %2 : vector<4xf32>, f32
}

// -----

func.func @no_such_kernel(%x: f64) -> f64 {
  // expected-error @below {{has no kernel for this type, bound and target}}
  %0 = fmath.approx "exp"(%x) ulp 0.5 : f64
  return %0 : f64
}
