// x^y = 2^t, with t = y * log2 x. t is computed in double, because its absolute
// error becomes the relative error of the result.

#include "lowering/Kernels/ExponentField.h"
#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Pow.inc"
} // namespace

static Float powOfSplit(const Split &x, const Float &y,
                        llvm::ArrayRef<double> coefficients = logCoefficients) {
  const auto &[m, e] = x;
  Double wide = convert<double>(m);
  Double s = (wide - splitOne) / (wide + splitOne);
  Double whole = convert<double>(mulAdd(e, 1.0F / exponentStep, -64));
  Double t = convert<double>(y) * mulAdd(s, horner(s * s, coefficients), whole);
  Power power(convert<float>(t), 1);
  Double r = mulAdd(convert<double>(power.kTimesStep), -1 / Power::step, t);
  return power.scale(horner(convert<float>(r), expCoefficients));
}

/// |y|, rounded to an integer and moved up to where the lowest bit is worth 1.
static Float withUnitBit(const Float &y) {
  return select(abs(y) < 0x1p23F, abs(y) + 0x1p23F, abs(y));
}

static Mask hasFraction(const Float &y) {
  return (abs(y) < 0x1p23F) & (abs(withUnitBit(y) - 0x1p23F - abs(y)) > 0);
}

/// -0 where x has a minus sign and y is an odd integer, else +0.
static Float signOfResult(const Float &x, const Float &y) {
  Int parity = select(abs(y) < 0x1p24F, bitsOf(withUnitBit(y)) << 31, 0);
  return fromBits(select(hasFraction(y), 0, bitsOf(x) & parity));
}

/// The two parts of x, y, and the sign of the result.
using Operands = Floats<4>;

static Operands ordinary(const Float &x, const Float &y) {
  auto [m, e] = split(x);
  return {m, e, y, fromBits(bitsOf(x) & 0)};
}

static Operands anyMagnitude(const Float &x, const Float &y) {
  auto [m, e] = splitAny(abs(x));
  return {m, e, y, signOfResult(x, y)};
}

/// Annex F's cases that do not come out of the arithmetic by themselves.
static Operands anyOperands(const Float &x, const Float &y) {
  auto [m, e, exponent, sign] = anyMagnitude(x, y);
  Mask isOne =
      equal(y, 0) | equal(x, 1) | (equal(x, -1) & equal(abs(y), infinity));
  Mask isComplex = (x < 0) & (x > -infinity) & hasFraction(y);
  return {m, select(isOne, 0, e),
          select(isOne, 0, select(isComplex, notANumber, exponent)), sign};
}

static Float powOfOperands(const Operands &operands) {
  const auto &[m, e, y, sign] = operands;
  return flipSign(powOfSplit({m, e}, y), bitsOf(sign));
}

static Float powOfAny(const Float &x, const Float &y) {
  Mask isWild = bitsOf(abs(y)) > bitsOf(largestFinite);
  AnyLane isUnusual{anyNeedsSplitAny(x).merged | any(isWild).merged};
  return powOfOperands(
      rarely(isUnusual, ordinary(x, y), [&] { return anyOperands(x, y); }));
}

static Float powOfPositive(const Float &x, const Float &y) {
  AnyLane isUnusual = anyNeedsSplitAny(x);
  return powOfOperands(
      rarely(isUnusual, ordinary(x, y), [&] { return anyMagnitude(x, y); }));
}

llvm::ArrayRef<Kernel> fmathc::powKernels() {
  static constexpr Domain normal{smallestNormal, largestFinite, false};
  static constexpr Kernel kernels[] = {
      {.cut = "normal",
       .domains = {normal, Domain{-32, 32, false}},
       .vectorsInFlight = 2,
       .build =
           +[](const Float &x, const Float &y) {
             return powOfSplit(split(x), y, shortLogCoefficients);
           }},
      {.cut = "positive",
       .domains = {Domain{0, infinity}, normal},
       .vectorsInFlight = 2,
       .build = powOfPositive},
      {.vectorsInFlight = 2, .build = powOfAny},
  };
  return kernels;
}
