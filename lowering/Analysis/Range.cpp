#include "lowering/Analysis/Range.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <array>
#include <charconv>
#include <cmath>

using namespace llvm;
using namespace fmathc;

static APFloat inType(const fltSemantics &semantics, double value,
                      RoundingMode direction) {
  APFloat rounded(value);
  bool isInexact = false;
  rounded.convert(semantics, direction, &isInexact);
  return rounded;
}

static double roundUp(const fltSemantics &semantics, double value) {
  return inType(semantics, value, RoundingMode::TowardPositive)
      .convertToDouble();
}

static double roundDown(const fltSemantics &semantics, double value) {
  return -roundUp(semantics, -value);
}

double fmathc::nextFloat(const fltSemantics &semantics, double value,
                         bool isUp) {
  APFloat next = inType(semantics, value, RoundingMode::NearestTiesToEven);
  next.next(/*nextDown=*/!isUp);
  return next.convertToDouble();
}

FloatRange::FloatRange(const fltSemantics &semantics, double lowest,
                       double highest, FPClassTest kinds)
    : type(&semantics), low(roundUp(semantics, lowest)),
      high(roundDown(semantics, highest)), possible(kinds) {
  // A bound that came out of inf - inf or 0 * inf says nothing.
  if (std::isnan(low))
    low = -unbounded;
  if (std::isnan(high))
    high = unbounded;
  double normal = APFloat::getSmallestNormalized(semantics).convertToDouble();
  double least = mayBe(fcSubnormal) ? nextFloat(semantics, 0, true) : normal;
  bool hasZero = mayBe(fcZero);
  // A bound that is itself ruled out moves to the next value that is not.
  if (low > -least && low < least)
    low = hasZero && low <= 0 ? 0 : least;
  if (high > -least && high < least)
    high = hasZero && high >= 0 ? 0 : -least;

  if (low > 0 || high < 0)
    possible &= ~fcZero;
  if (low >= normal || high <= -normal || (low == 0 && high == 0))
    possible &= ~fcSubnormal;
  if (!hasNumbers()) {
    low = unbounded;
    high = -unbounded;
    possible &= fcNan;
  }
}

FloatRange::FloatRange(const APFloat &constant)
    : FloatRange(constant.getSemantics(),
                 constant.isNaN() ? unbounded : constant.convertToDouble(),
                 constant.isNaN() ? -unbounded : constant.convertToDouble(),
                 constant.isNaN()        ? fcNan
                 : constant.isDenormal() ? fcSubnormal
                                         : constant.classify() & fcZero) {}

FloatRange FloatRange::around(const fltSemantics &semantics, double lowest,
                              double highest, FPClassTest kinds) {
  return {semantics, roundDown(semantics, lowest), roundUp(semantics, highest),
          kinds};
}

FloatRange FloatRange::with(FPClassTest more) const {
  return {*type, low, high, possible | more};
}

FloatRange FloatRange::without(FPClassTest fewer) const {
  return {*type, low, high, possible & ~fewer};
}

FloatRange FloatRange::finite() const {
  double largest = APFloat::getLargest(*type).convertToDouble();
  return intersectWith({*type, -largest, largest});
}

FloatRange FloatRange::operator-() const {
  return {*type, -high, -low, fneg(possible)};
}

FloatRange FloatRange::abs() const {
  return unionWith(-*this).intersectWith(
      {*type, std::max({0.0, low, -high}), unbounded, allKinds & ~fcNegZero});
}

FloatRange FloatRange::unionWith(const FloatRange &other) const {
  return {*type, std::min(low, other.low), std::max(high, other.high),
          possible | other.possible};
}

FloatRange FloatRange::intersectWith(const FloatRange &other) const {
  return {*type, std::max(low, other.low), std::min(high, other.high),
          possible & other.possible};
}

std::string FloatRange::describe() const {
  auto digits = [&](double bound) {
    std::array<char, 32> text;
    auto written = type == &APFloat::IEEEdouble()
                       ? std::to_chars(text.begin(), text.end(), bound)
                       : std::to_chars(text.begin(), text.end(), float(bound));
    return std::string(text.data(), written.ptr);
  };
  if (!hasNumbers())
    return mayBeNaN() ? "NaN" : "empty";
  return "[" + digits(low) + ", " + digits(high) + "]" +
         (mayBeNaN() ? " or NaN" : "");
}

std::string fmathc::describe(const ConstantRange &range) {
  if (range.isEmptySet())
    return "empty";
  std::string text;
  raw_string_ostream(text) << '[' << range.getSignedMin() << ", "
                           << range.getSignedMax() << ']';
  return text;
}

Range Range::full(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  if (type.isSignlessInteger())
    return ConstantRange::getFull(type.getIntOrFloatBitWidth());
  if (type.isF16() || type.isF32() || type.isF64())
    return FloatRange(cast<mlir::FloatType>(type).getFloatSemantics());
  return {};
}

Range Range::empty(mlir::Type type) {
  Range any = full(type);
  if (any.isInteger())
    return any.integers().inverse();
  if (any.isFloat())
    return FloatRange(any.floats().semantics(), 1, 0, fcNone);
  return any;
}

bool Range::isEmpty() const {
  return isInteger() ? integers().isEmptySet()
                     : isFloat() && floats().isEmpty();
}

Range Range::unionWith(const Range &other) const {
  if (isInteger())
    return integers().unionWith(other.integers(), ConstantRange::Signed);
  return isFloat() ? floats().unionWith(other.floats()) : *this;
}

Range Range::intersectWith(const Range &other) const {
  if (isInteger())
    return integers().intersectWith(other.integers(), ConstantRange::Signed);
  return isFloat() ? floats().intersectWith(other.floats()) : *this;
}

static double widenedUpperBound(double old, double grown) {
  if (grown == old)
    return old;
  for (double stop : {-1.0, 0.0, 1.0})
    if (grown <= stop)
      return stop;
  return FloatRange::unbounded;
}

Range Range::widenedTo(const Range &grown) const {
  if (isFloat()) {
    const FloatRange &old = floats();
    const FloatRange &now = grown.floats();
    return FloatRange(
        old.semantics(), -widenedUpperBound(-old.lowest(), -now.lowest()),
        widenedUpperBound(old.highest(), now.highest()), now.kinds());
  }
  if (!isInteger() || isEmpty())
    return grown;
  unsigned bits = integers().getBitWidth();
  APInt lowest = grown.integers().getSignedMin();
  APInt highest = grown.integers().getSignedMax();
  if (lowest != integers().getSignedMin())
    lowest =
        lowest.isNegative() ? APInt::getSignedMinValue(bits) : APInt(bits, 0);
  if (highest != integers().getSignedMax())
    highest = APInt::getSignedMaxValue(bits);
  return ConstantRange::getNonEmpty(lowest, highest + 1);
}
