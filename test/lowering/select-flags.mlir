// A select keeps its flags through MLIR's passes and on the way to LLVM.

// RUN: fmathc-opt --canonicalize %s | FileCheck %s --check-prefixes=CHECK,MERGED
// RUN: fmathc-opt --cse %s | FileCheck %s --check-prefixes=CHECK,APART
// RUN: fmathc-opt --inline %s | FileCheck %s --check-prefixes=CHECK,INLINED
// RUN: fmathc-opt --fmath-to-llvm %s | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM

// CHECK-LABEL: @one(
// CHECK: fmath.select {{.*}} fastmath<nnan,nsz>
// LLVM-LABEL: @one(
// LLVM: select nnan nsz i1
func.func @one(%c: i1, %a: f32, %b: f32) -> f32 {
  %0 = fmath.select %c, %a, %b fastmath<nnan,nsz> : i1, f32
  return %0 : f32
}

// CHECK-LABEL: @two(
// MERGED-NEXT: %[[R:.*]] = fmath.select {{.*}} fastmath<nsz> :
// MERGED-NEXT: return %[[R]], %[[R]]
// APART-NEXT: fastmath<nnan,nsz>
// APART-NEXT: fastmath<ninf,nsz>
func.func @two(%c: i1, %a: f32, %b: f32) -> (f32, f32) {
  %0 = fmath.select %c, %a, %b fastmath<nnan,nsz> : i1, f32
  %1 = fmath.select %c, %a, %b fastmath<ninf,nsz> : i1, f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @caller(
// INLINED-NEXT: fmath.select {{.*}} fastmath<nnan,nsz>
func.func @caller(%c: i1, %a: f32, %b: f32) -> f32 {
  %0 = call @one(%c, %a, %b) : (i1, f32, f32) -> f32
  return %0 : f32
}
