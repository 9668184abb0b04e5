// RUN: fmathc-opt --fmath-approx %s | FileCheck %s

// CHECK-LABEL: @permitted
// CHECK: fmath.approx "tanh"(%arg0) ulp 3.500000e+00 fastmath<nnan> : f32
// CHECK: fmath.approx "atan2"(%arg1, %arg1) ulp 3.500000e+00 : vector<8xf32>
func.func @permitted(%x: f32, %v: vector<8xf32>) -> (f32, vector<8xf32>) {
  %0 = math.tanh %x fastmath<nnan> {fmath.ulp = 3.5} : f32
  %1 = math.atan2 %v, %v {fmath.ulp = 100.0} : vector<8xf32>
  return %0, %1 : f32, vector<8xf32>
}

// CHECK-LABEL: @too_tight_or_not_permitted
// CHECK-COUNT-2: math.tanh
func.func @too_tight_or_not_permitted(%x: f32) -> f32 {
  %0 = math.tanh %x {fmath.ulp = 0.9} : f32
  %1 = math.tanh %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @reproducible_is_not_narrowed
// CHECK: fmath.approx "exp"(%{{.*}}) ulp 3.500000e+00 : f64
func.func @reproducible_is_not_narrowed(%x: f32) -> f32
    attributes {fmath.target = #fmath.target<128, reproducible>} {
  %0 = arith.extf %x : f32 to f64
  %1 = math.exp %0 {fmath.ulp = 3.5} : f64
  %2 = arith.truncf %1 : f64 to f32
  return %2 : f32
}

// CHECK-LABEL: @narrowed
// CHECK: %[[HALF:.*]] = arith.constant 5.000000e-01 : f32
// CHECK: %[[R:.*]] = fmath.approx "atan2"(%arg0, %[[HALF]])
// CHECK: return %[[R]]
func.func @narrowed(%x: f32) -> f32 {
  %c = arith.constant 0.5 : f64
  %0 = arith.extf %x : f32 to f64
  %1 = math.atan2 %0, %c {fmath.ulp = 3.5} : f64
  %2 = arith.truncf %1 : f64 to f32
  return %2 : f32
}

// CHECK-LABEL: @constant_is_no_float
// CHECK: fmath.approx "atan2"{{.*}} : f64
func.func @constant_is_no_float(%x: f32) -> f32 {
  %c = arith.constant 0.1 : f64
  %0 = arith.extf %x : f32 to f64
  %1 = math.atan2 %0, %c {fmath.ulp = 3.5} : f64
  %2 = arith.truncf %1 : f64 to f32
  return %2 : f32
}

// CHECK-LABEL: @double_is_kept
// CHECK: fmath.approx "exp"{{.*}} : f64
func.func @double_is_kept(%x: f32) -> (f32, f64) {
  %0 = arith.extf %x : f32 to f64
  %1 = math.exp %0 {fmath.ulp = 3.5} : f64
  %2 = arith.truncf %1 : f64 to f32
  return %2, %1 : f32, f64
}
