#include "lowering/Analysis/FloatArithmetic.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace llvm;
using namespace fmathc;

constexpr double unbounded = FloatRange::unbounded;

static FPClassTest kindIf(bool condition, FPClassTest kind) {
  return condition ? kind : fcNone;
}

static FloatRange onlyNaN(const FloatRange &like) {
  return {like.semantics(), 1, 0, fcNan};
}

FloatRange fmathc::flushed(const FloatRange &x) {
  if (!x.mayBe(fcSubnormal))
    return x;
  return x.unionWith(
      {x.semantics(), 0, 0,
       kindIf(x.lowest() < 0, fcNegZero) | kindIf(x.highest() > 0, fcPosZero)});
}

using Operation = APFloat::opStatus (APFloat::*)(const APFloat &, RoundingMode);

/// The hull of `operation` on the four pairs of bounds, which holds all its
/// numbers if it is monotonic in each operand. A pair that gives NaN stands for
/// its neighbours, which give `nearNaN`.
static FloatRange atCorners(const FloatRange &a, const FloatRange &b,
                            Operation operation, FPClassTest kinds,
                            std::optional<double> nearNaN) {
  double lowest = unbounded;
  double highest = -unbounded;
  for (double left : {a.lowest(), a.highest()}) {
    for (double right : {b.lowest(), b.highest()}) {
      APFloat down(left);
      APFloat up(left);
      (down.*operation)(APFloat(right), RoundingMode::TowardNegative);
      (up.*operation)(APFloat(right), RoundingMode::TowardPositive);
      if (down.isNaN() && !nearNaN)
        continue;
      lowest =
          std::min(lowest, down.isNaN() ? *nearNaN : down.convertToDouble());
      highest = std::max(highest, up.isNaN() ? *nearNaN : up.convertToDouble());
    }
  }
  return flushed(
      FloatRange::around(a.semantics(), lowest, highest, kinds | fcSubnormal));
}

FloatRange fmathc::add(const FloatRange &first, const FloatRange &second) {
  FloatRange a = flushed(first);
  FloatRange b = flushed(second);
  if (!a.hasNumbers() || !b.hasNumbers())
    return onlyNaN(a);
  bool cancelsInfinities =
      (a.highest() == unbounded && b.lowest() == -unbounded) ||
      (a.lowest() == -unbounded && b.highest() == unbounded);
  FPClassTest kinds =
      fcPosZero | kindIf(a.mayBe(fcNegZero) && b.mayBe(fcNegZero), fcNegZero) |
      kindIf(a.mayBeNaN() || b.mayBeNaN() || cancelsInfinities, fcNan);
  return atCorners(a, b, &APFloat::add, kinds, std::nullopt);
}

/// The zeros that a product or a quotient may be.
static FPClassTest zerosOfProduct(const FloatRange &a, const FloatRange &b) {
  auto zeros = [](bool hasMinus, const FloatRange &other) {
    return kindIf(hasMinus ? other.mayHavePlus() : other.mayHaveMinus(),
                  fcNegZero) |
           kindIf(hasMinus ? other.mayHaveMinus() : other.mayHavePlus(),
                  fcPosZero);
  };
  return kindIf(a.mayHaveMinus(), zeros(true, b)) |
         kindIf(a.mayHavePlus(), zeros(false, b));
}

FloatRange fmathc::multiply(const FloatRange &first, const FloatRange &second) {
  FloatRange a = flushed(first);
  FloatRange b = flushed(second);
  if (!a.hasNumbers() || !b.hasNumbers())
    return onlyNaN(a);
  bool mayBeNaN = a.mayBeNaN() || b.mayBeNaN() ||
                  (a.mayBe(fcZero) && b.mayBeInfinite()) ||
                  (b.mayBe(fcZero) && a.mayBeInfinite());
  return atCorners(a, b, &APFloat::multiply,
                   zerosOfProduct(a, b) | kindIf(mayBeNaN, fcNan), 0);
}

FloatRange fmathc::square(const FloatRange &x) {
  return multiply(x.abs(), x.abs()).without(kindIf(!x.mayBeNaN(), fcNan));
}

FloatRange fmathc::divide(const FloatRange &first, const FloatRange &second) {
  FloatRange a = flushed(first);
  FloatRange b = flushed(second);
  if (!a.hasNumbers() || !b.hasNumbers())
    return onlyNaN(a);
  FPClassTest zeros = zerosOfProduct(a, b);
  FPClassTest kinds =
      zeros | kindIf(a.mayBeNaN() || b.mayBeNaN() ||
                         (a.mayBe(fcZero) && b.mayBe(fcZero)) ||
                         (a.mayBeInfinite() && b.mayBeInfinite()),
                     fcNan);
  if (b.lowest() > 0 || b.highest() < 0)
    return atCorners(a, b, &APFloat::divide, kinds, 0);
  // Near a zero divisor, only the sign is known.
  return {a.semantics(), zeros & fcNegZero ? -unbounded : 0,
          zeros & fcPosZero ? unbounded : 0, kinds | fcSubnormal};
}

FloatRange fmathc::copySign(const FloatRange &size, const FloatRange &sign) {
  FloatRange positive = size.abs();
  if (!sign.mayBeNaN() && !sign.mayHaveMinus())
    return positive;
  if (!sign.mayBeNaN() && !sign.mayHavePlus())
    return -positive;
  return positive.unionWith(-positive);
}

FloatRange fmathc::remainder(const FloatRange &a, const FloatRange &b) {
  bool mayBeNaN = a.mayBeNaN() || b.mayBeNaN() || a.mayBeInfinite() ||
                  flushed(b).mayBe(fcZero);
  FloatRange size(a.semantics(), 0, std::min(a.largestSize(), b.largestSize()),
                  FloatRange::numbers | kindIf(mayBeNaN, fcNan));
  return copySign(size, a.without(fcNan));
}

FloatRange fmathc::squareRoot(const FloatRange &operand) {
  FloatRange x = flushed(operand);
  FPClassTest kinds = x.kinds() | kindIf(x.lowest() < 0, fcNan);
  if (x.highest() < 0)
    return onlyNaN(x);
  auto outward = [](double bound, double limit) {
    double root = std::sqrt(bound);
    return std::fma(root, root, -bound) == 0 ? root
                                             : std::nextafter(root, limit);
  };
  return FloatRange::around(
      x.semantics(), outward(std::max(x.lowest(), 0.0), 0),
      outward(x.highest(), unbounded), kinds & ~fcSubnormal);
}

FloatRange fmathc::roundToInteger(const FloatRange &x) {
  return {x.semantics(), std::floor(x.lowest()), std::ceil(x.highest()),
          (x.kinds() & fcNan) | kindIf(x.mayHaveMinus(), fcNegZero) |
              kindIf(x.mayHavePlus(), fcPosZero)};
}

FloatRange fmathc::maximum(const FloatRange &a, const FloatRange &b,
                           bool doesNaNWin) {
  FloatRange either = flushed(a).unionWith(flushed(b));
  FloatRange larger = either.intersectWith(
      {a.semantics(), std::max(flushed(a).lowest(), flushed(b).lowest())});
  if (doesNaNWin)
    return larger;
  larger = larger.without(fcNan);
  if (a.mayBeNaN())
    larger = larger.unionWith(flushed(b));
  if (b.mayBeNaN())
    larger = larger.unionWith(flushed(a));
  return larger;
}

FloatRange fmathc::convert(const FloatRange &operand,
                           const fltSemantics &semantics) {
  FloatRange x = flushed(operand);
  if (APFloat::semanticsPrecision(semantics) >
      APFloat::semanticsPrecision(x.semantics()))
    return {semantics, x.lowest(), x.highest(), x.kinds()};
  // Narrowing can underflow to a zero of the same sign.
  return flushed(FloatRange::around(semantics, x.lowest(), x.highest(),
                                    x.kinds() | fcSubnormal |
                                        kindIf(x.mayHaveMinus(), fcNegZero) |
                                        kindIf(x.mayHavePlus(), fcPosZero)));
}

FloatRange fmathc::convert(const ConstantRange &x, bool isSigned,
                           const fltSemantics &semantics) {
  auto bound = [&](const APInt &value, RoundingMode direction) {
    APFloat rounded(semantics);
    rounded.convertFromAPInt(value, isSigned, direction);
    return rounded.convertToDouble();
  };
  return {semantics,
          bound(isSigned ? x.getSignedMin() : x.getUnsignedMin(),
                RoundingMode::TowardNegative),
          bound(isSigned ? x.getSignedMax() : x.getUnsignedMax(),
                RoundingMode::TowardPositive),
          fcPosZero};
}

ConstantRange fmathc::convert(const FloatRange &x, bool isSigned,
                              unsigned bits) {
  if (!x.hasNumbers())
    return ConstantRange::getFull(bits);
  // APFloat saturates.
  auto bound = [&](double value) {
    APSInt truncated(bits, !isSigned);
    bool isExact = false;
    APFloat(value).convertToInteger(truncated, RoundingMode::TowardZero,
                                    &isExact);
    return APInt(truncated);
  };
  return ConstantRange::getNonEmpty(bound(x.lowest()), bound(x.highest()) + 1);
}

FloatRange fmathc::loosen(const FloatRange &x, double share, double distance) {
  if (!x.hasNumbers())
    return x;
  auto above = [&](double bound) {
    double finite =
        std::max(bound, -APFloat::getLargest(x.semantics()).convertToDouble());
    return std::isinf(finite) ? finite
                              : finite + std::abs(finite) * share + distance;
  };
  FPClassTest kinds = x.kinds() | fcSubnormal | kindIf(distance > 0, fcZero);
  return flushed(FloatRange::around(x.semantics(), -above(-x.lowest()),
                                    above(x.highest()), kinds));
}
