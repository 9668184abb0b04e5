// Each fold fires with what it needs, and stays put one flag or constant away.

// RUN: fmathc-opt --fmath-select %s | FileCheck %s

// CHECK-LABEL: @abs(
// CHECK: %[[R:.*]] = math.absf %arg0 fastmath<nsz>
// CHECK: return %[[R]]
func.func @abs(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %c = arith.cmpf olt, %x, %zero : f32
  %n = arith.negf %x : f32
  %r = fmath.select %c, %n, %x fastmath<nsz> : i1, f32
  return %r : f32
}

// CHECK-LABEL: @abs_with_flags_elsewhere(
// CHECK-NOT: math.absf
// CHECK: return
func.func @abs_with_flags_elsewhere(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %c = arith.cmpf olt, %x, %zero fastmath<fast> : f32
  %n = arith.negf %x fastmath<fast> : f32
  %r = fmath.select %c, %n, %x fastmath<nnan,ninf,reassoc,arcp,afn> : i1, f32
  return %r : f32
}

// CHECK-LABEL: @mirrored_vectors(
// CHECK: %[[A:.*]] = math.absf %arg0
// CHECK: %[[B:.*]] = math.absf %arg0
// CHECK: %[[N:.*]] = arith.negf %[[B]]
// CHECK: return %[[A]], %[[N]]
func.func @mirrored_vectors(%x: vector<4xf64>) -> (vector<4xf64>, vector<4xf64>) {
  %zero = arith.constant dense<0.0> : vector<4xf64>
  %c = arith.cmpf ule, %zero, %x : vector<4xf64>
  %n = arith.negf %x : vector<4xf64>
  %0 = fmath.select %c, %x, %n fastmath<nsz> : vector<4xi1>, vector<4xf64>
  %1 = fmath.select %c, %n, %x fastmath<nsz> : vector<4xi1>, vector<4xf64>
  return %0, %1 : vector<4xf64>, vector<4xf64>
}

// CHECK-LABEL: @mirrored_without_flag_or_zero(
// CHECK-COUNT-2: fmath.select
func.func @mirrored_without_flag_or_zero(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %c = arith.cmpf ule, %zero, %x : f32
  %d = arith.cmpf ule, %one, %x : f32
  %n = arith.negf %x : f32
  %0 = fmath.select %c, %n, %x : i1, f32
  %1 = fmath.select %d, %n, %x fastmath<nsz> : i1, f32
  return %0, %1 : f32, f32
}

// An integer is never -0 or NaN. But it may be +0, which <= negates.
// CHECK-LABEL: @abs_by_range(
// CHECK: %[[A:.*]] = math.absf
// CHECK: %[[B:.*]] = fmath.select
// CHECK: return %[[A]], %[[B]]
func.func @abs_by_range(%i: i32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %x = arith.sitofp %i : i32 to f32
  %n = arith.negf %x : f32
  %c = arith.cmpf olt, %x, %zero : f32
  %0 = fmath.select %c, %n, %x : i1, f32
  %d = arith.cmpf ole, %x, %zero : f32
  %1 = fmath.select %d, %n, %x : i1, f32
  return %0, %1 : f32, f32
}

// Neither is zero, but the second may be NaN.
// CHECK-LABEL: @abs_by_assumption(
// CHECK: %[[A:.*]] = math.absf
// CHECK: %[[B:.*]] = fmath.select
// CHECK: return %[[A]], %[[B]]
func.func @abs_by_assumption(%any: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %y = fmath.assume %any to(-1.0 : f32) : f32
  %x = fmath.assume %y not_nan : f32
  %n = arith.negf %x : f32
  %c = arith.cmpf olt, %x, %zero : f32
  %0 = fmath.select %c, %n, %x : i1, f32
  %m = arith.negf %y : f32
  %d = arith.cmpf olt, %y, %zero : f32
  %1 = fmath.select %d, %m, %y : i1, f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @min_and_max(
// CHECK: arith.minnumf %arg0, %arg1 fastmath<nnan,nsz>
// CHECK: arith.maxnumf %arg0, %arg1 fastmath<nnan,nsz>
// CHECK-COUNT-2: fmath.select
func.func @min_and_max(%a: f32, %b: f32) -> (f32, f32, f32, f32) {
  %c = arith.cmpf olt, %a, %b : f32
  %0 = fmath.select %c, %a, %b fastmath<nnan,nsz> : i1, f32
  %1 = fmath.select %c, %b, %a fastmath<nnan,nsz> : i1, f32
  %2 = fmath.select %c, %a, %b fastmath<nnan> : i1, f32
  %3 = fmath.select %c, %b, %a fastmath<nsz> : i1, f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// Only against a zero does the sign of zero matter.
// CHECK-LABEL: @max_with_constant(
// CHECK: arith.maxnumf {{.*}} fastmath<nnan> :
// CHECK: fmath.select
func.func @max_with_constant(%x: f32) -> (f32, f32) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %c = arith.cmpf ogt, %x, %one : f32
  %0 = fmath.select %c, %x, %one fastmath<nnan> : i1, f32
  %d = arith.cmpf ogt, %x, %zero : f32
  %1 = fmath.select %d, %x, %zero fastmath<nnan> : i1, f32
  return %0, %1 : f32, f32
}

// The second has its limits the wrong way round.
// CHECK-LABEL: @clamp(
// CHECK: %[[MIN:.*]] = arith.minnumf %arg0
// CHECK: arith.maxnumf %[[MIN]]
// CHECK: fmath.select
func.func @clamp(%x: f32) -> (f32, f32) {
  %lo = arith.constant 1.0 : f32
  %hi = arith.constant 2.0 : f32
  %beyond = arith.constant 3.0 : f32
  %over = arith.cmpf ogt, %x, %hi : f32
  %capped = fmath.select %over, %hi, %x fastmath<nnan> : i1, f32
  %under = arith.cmpf olt, %x, %lo : f32
  %0 = fmath.select %under, %lo, %capped fastmath<nnan> : i1, f32
  %short = arith.cmpf olt, %x, %beyond : f32
  %1 = fmath.select %short, %beyond, %capped fastmath<nnan> : i1, f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @copysign(
// CHECK: %[[SUM:.*]] = arith.addf %arg0, %{{[a-z_0-9]+}} : f32
// CHECK: math.copysign %{{.*}}, %[[SUM]]
// CHECK-COUNT-2: fmath.select
func.func @copysign(%y: f32) -> (f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %plus = arith.constant 2.0 : f32
  %minus = arith.constant -2.0 : f32
  %fast = arith.cmpf olt, %y, %zero fastmath<nnan> : f32
  %precise = arith.cmpf olt, %y, %zero : f32
  %0 = fmath.select %fast, %minus, %plus fastmath<nnan> : i1, f32
  %1 = fmath.select %fast, %minus, %plus fastmath<nsz> : i1, f32
  %2 = fmath.select %precise, %minus, %plus fastmath<fast> : i1, f32
  return %0, %1, %2 : f32, f32, f32
}
