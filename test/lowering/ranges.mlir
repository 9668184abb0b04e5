// RUN: fmathc-opt --fmath-print-ranges %s | FileCheck %s

// CHECK-LABEL: @arithmetic(
// CHECK: "byte"{{.*}}["[0, 255] +0"]
// CHECK: "rounded outward"{{.*}}["[0, 25.500001907348633] +0 subnormal"]
// CHECK: "square"{{.*}}["[0, inf] nan +0 subnormal"]
// CHECK: "flagged"{{.*}}["[0, 3.4028234663852886e+38] +0 subnormal"]
// CHECK: "quotient"{{.*}}["[0, inf] nan +0 subnormal"]
// CHECK: "clamped"{{.*}}["[0.10000000149011612, 255]"]
func.func @arithmetic(%byte: i8, %any: f32) {
  %tenth = arith.constant 0.1 : f32
  %top = arith.constant 255.0 : f32
  %x = arith.uitofp %byte : i8 to f32
  fmath.opaque "byte"(%x) : (f32) -> ()
  %0 = arith.mulf %x, %tenth : f32
  fmath.opaque "rounded outward"(%0) : (f32) -> ()
  %1 = arith.mulf %any, %any : f32
  fmath.opaque "square"(%1) : (f32) -> ()
  %2 = arith.mulf %any, %any fastmath<nnan,ninf> : f32
  fmath.opaque "flagged"(%2) : (f32) -> ()
  %3 = arith.divf %x, %0 : f32
  fmath.opaque "quotient"(%3) : (f32) -> ()
  %4 = arith.maxnumf %any, %tenth : f32
  %5 = arith.minnumf %4, %top : f32
  fmath.opaque "clamped"(%5) : (f32) -> ()
  return
}

// CHECK-LABEL: @functions(
// CHECK: "sin"{{.*}}["[-1, 1] nan -0 +0 subnormal"]
// CHECK: "libm"{{.*}}["[0.9999{{[0-9]+}}, 2.7182{{[0-9]+}}]"]
// CHECK: "loose"{{.*}}["[0.9995{{[0-9]+}}, 2.7196{{[0-9]+}}]"]
func.func @functions(%any: f32) {
  %0 = math.sin %any : f32
  fmath.opaque "sin"(%0) : (f32) -> ()
  %x = fmath.assume %any from(0.0 : f32) to(1.0 : f32) not_nan : f32
  %1 = math.exp %x : f32
  fmath.opaque "libm"(%1) : (f32) -> ()
  %2 = math.exp %x {fmath.ulp = 4096.0} : f32
  fmath.opaque "loose"(%2) : (f32) -> ()
  return
}

// A failed comparison leaves NaN possible.
// CHECK-LABEL: @guards(
// CHECK: "before"{{.*}}["[-inf, inf] nan -0 +0 subnormal"]
// CHECK: "given"{{.*}}["[-2, 2] -0 +0 subnormal"]
// CHECK: "true"{{.*}}["[2.000000238418579, inf]"]
// CHECK: "false"{{.*}}["[-inf, 2] nan -0 +0 subnormal"]
func.func @guards(%x: f32, %y: f32) {
  %two = arith.constant 2.0 : f32
  %size = math.absf %x : f32
  %small = arith.cmpf ole, %size, %two : f32
  fmath.opaque "before"(%x) : (f32) -> ()
  fmath.given %small
  fmath.opaque "given"(%x) : (f32) -> ()
  %large = arith.cmpf ogt, %y, %two : f32
  cf.cond_br %large, ^then, ^else
^then:
  fmath.opaque "true"(%y) : (f32) -> ()
  return
^else:
  fmath.opaque "false"(%y) : (f32) -> ()
  return
}

// CHECK-LABEL: @from_integer_to_float(
// CHECK: "float"{{.*}}["[-1, 10] nan -0 +0 subnormal"]
func.func @from_integer_to_float(%x: f32) {
  %ten = arith.constant 10 : i32
  %i = arith.fptosi %x : f32 to i32
  %fits = arith.cmpi ult, %i, %ten : i32
  fmath.given %fits
  fmath.opaque "float"(%x) : (f32) -> ()
  return
}

// Widening ends the growth, and keeps the sign.
// CHECK-LABEL: @loop(
// CHECK: "sum"{{.*}}["[0, inf] +0"]
func.func @loop(%again: i1) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  cf.br ^loop(%zero : f32)
^loop(%sum: f32):
  fmath.opaque "sum"(%sum) : (f32) -> ()
  %next = arith.addf %sum, %one : f32
  cf.cond_br %again, ^loop(%next : f32), ^done
^done:
  return
}
