// RUN: fmathc-opt --fmath-unsigned %s | FileCheck %s

// CHECK-LABEL: @non_negative(
// CHECK: arith.divui
// CHECK-NEXT: arith.ceildivui
// CHECK-NEXT: arith.divui
// CHECK-NEXT: arith.remui
// CHECK-NEXT: arith.minui
// CHECK-NEXT: arith.maxui
// CHECK-NEXT: arith.extui
// CHECK-NEXT: arith.cmpi ult
// CHECK-NEXT: arith.cmpi ule
// CHECK-NEXT: arith.cmpi ugt
// CHECK-NEXT: arith.cmpi uge
// CHECK-NEXT: arith.cmpi eq
func.func @non_negative(%any: i32) {
  %a = fmath.assume %any from(0 : i32) : i32
  %b = arith.constant 7 : i32
  %0 = arith.divsi %a, %b : i32
  %1 = arith.ceildivsi %a, %b : i32
  %2 = arith.floordivsi %a, %b : i32
  %3 = arith.remsi %a, %b : i32
  %4 = arith.minsi %a, %b : i32
  %5 = arith.maxsi %a, %b : i32
  %6 = arith.extsi %a : i32 to i64
  %7 = arith.cmpi slt, %a, %b : i32
  %8 = arith.cmpi sle, %a, %b : i32
  %9 = arith.cmpi sgt, %a, %b : i32
  %10 = arith.cmpi sge, %a, %b : i32
  %11 = arith.cmpi eq, %a, %b : i32
  return
}

// CHECK-LABEL: @one_less(
// CHECK-NOT: {{ui|cmpi u}}
// CHECK: return
func.func @one_less(%any: i32) {
  %a = fmath.assume %any from(-1 : i32) : i32
  %b = arith.constant 7 : i32
  %0 = arith.divsi %a, %b : i32
  %1 = arith.ceildivsi %b, %a : i32
  %2 = arith.floordivsi %a, %b : i32
  %3 = arith.remsi %b, %a : i32
  %4 = arith.minsi %a, %b : i32
  %5 = arith.maxsi %a, %b : i32
  %6 = arith.extsi %a : i32 to i64
  %7 = arith.cmpi slt, %a, %b : i32
  return
}

// CHECK-LABEL: @overflow(
// CHECK: arith.divui
// CHECK: arith.divsi
func.func @overflow(%any: i32) {
  %a = fmath.assume %any from(0 : i32) : i32
  %b = arith.constant 7 : i32
  %undefined = arith.addi %a, %b overflow<nsw> : i32
  %0 = arith.divsi %undefined, %b : i32
  %wraps = arith.addi %a, %b : i32
  %1 = arith.divsi %wraps, %b : i32
  return
}

// Truncation takes (-1, 0) to 0.
// CHECK-LABEL: @guards(
// CHECK: arith.divui
// CHECK: arith.divsi
func.func @guards(%x: f32) {
  %b = arith.constant 7 : i32
  %limit = arith.constant -1.0 : f32
  %i = arith.fptosi %x : f32 to i32
  %above = arith.cmpf ogt, %x, %limit : f32
  cf.cond_br %above, ^then, ^else
^then:
  %0 = arith.divsi %i, %b : i32
  return
^else:
  %1 = arith.divsi %i, %b : i32
  return
}

// A guard reaches what serves only its arm, and nothing that is used elsewhere.
// CHECK-LABEL: @speculated(
// CHECK: arith.divui
// CHECK: arith.remsi
func.func @speculated(%x: f32) -> (i32, i32, i32) {
  %b = arith.constant 7 : i32
  %zero = arith.constant 0.0 : f32
  %i = arith.fptosi %x : f32 to i32
  %0 = arith.divsi %i, %b : i32
  %1 = arith.remsi %i, %b : i32
  %positive = arith.cmpf ogt, %x, %zero : f32
  %2 = arith.select %positive, %0, %b : i32
  %3 = arith.select %positive, %1, %b : i32
  return %2, %3, %1 : i32, i32, i32
}
