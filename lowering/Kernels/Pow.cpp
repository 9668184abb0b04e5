// x^y = 2^(y * log2 x), with its signs and special values.

#include "lowering/Kernels/Pow.h"

#include "lowering/Kernels/PowExponent.h"

using namespace fmathc;

namespace {
/// The result is `sign` times base^y.
template <typename T>
struct Operands {
  PowBase<T> base;
  Lanes<T> y, sign;

  auto members() { return std::tie(base, y, sign); }
};
} // namespace

template <typename T>
static Lanes<T> twoToThe(const Reduced<T> &t, Tier tier) {
  return t.power.scale(unscaledExponential(t, Base::Two, tier));
}

/// Whether a result close to the threshold overflows takes more digits than the
/// tier has. In double there are none to be had beyond 1 ULP.
template <typename T>
static Lanes<T> settleOverflow(const Lanes<T> &result, const Power<T> &power,
                               const Lanes<T> &x, const Lanes<T> &y,
                               Tier tier) {
  Mask isClose = equal(power.k(), exponentBias<T> + 1);
  if constexpr (isDouble<T>) {
    return tier == Tier::Loose ? withTightPow(isClose, abs(x), y, result)
                               : result;
  } else {
    auto precise = [](const Floats<2> &values) {
      const auto &[size, exponent] = values;
      return Floats<2>{
          twoToThe(precisePowExponent(size, exponent), Tier::Tight), exponent};
    };
    return rarely(any(isClose), result, [&] {
      return select(isClose,
                    outOfLine("precisePow", Floats<2>{abs(x), y}, precise)[0],
                    result);
    });
  }
}

/// |x|^y for any y, where `base` stands for x.
template <typename T>
static Lanes<T> powOfBase(const Lanes<T> &x, const PowBase<T> &base,
                          const Lanes<T> &y, Tier tier) {
  Reduced<T> t = PowExponent<T>(tier).reduce(base, y);
  Lanes<T> unscaled = unscaledExponential(t, Base::Two, tier);
  return rarely(t.power.mayBeFar(), t.power.scaleInField(unscaled), [&] {
    // An infinite or NaN y comes here, and has left NaN if x is 1.
    Lanes<T> result = select(equal(x, 1), 1, t.power.scale(unscaled));
    return settleOverflow(result, t.power, x, y, tier);
  });
}

/// From this size on, every number is an integer.
template <typename T>
constexpr T allIntegers = twoTo<T>(fractionBits<T>);

/// |y|, rounded to an integer and moved up to where the lowest bit is worth 1.
template <typename T>
static Lanes<T> withUnitBit(const Lanes<T> &y) {
  return select(abs(y) < allIntegers<T>, abs(y) + allIntegers<T>, abs(y));
}

template <typename T>
static Mask hasFraction(const Lanes<T> &y) {
  return (abs(y) < allIntegers<T>)&~equal(withUnitBit(y) - allIntegers<T>,
                                          abs(y));
}

/// -0 where x has a minus sign and y is an odd integer, else +0.
template <typename T>
static Lanes<T> signOfResult(const Lanes<T> &x, const Lanes<T> &y) {
  Bits<T> parity = bitsOf(withUnitBit(y)) << (bitCount<T> - 1);
  return select(hasFraction(y) | (abs(y) >= 2 * allIntegers<T>), 0,
                fromBits(bitsOf(x) & parity));
}

/// A logarithm that is infinite or NaN moves into y, and leaves a positive one.
template <typename T>
static Operands<T> anyMagnitude(const Lanes<T> &x, const Lanes<T> &y,
                                Tier tier) {
  PowBase<T> base = PowExponent<T>(tier).ofAny(abs(x));
  Lanes<T> e = base.parts.e;
  Mask isFinite = abs(e) < infinity;
  base.parts.e = select(isFinite, e, 2 * splitUnit<T>);
  return {base, select(isFinite, y, y * e), signOfResult(x, y)};
}

/// Annex F's cases that do not come out of the arithmetic by themselves.
template <typename T>
static Operands<T> anyOperands(const Lanes<T> &x, const Lanes<T> &y,
                               Tier tier) {
  Operands<T> operands = anyMagnitude(x, y, tier);
  Mask isOne = equal(y, 0) | (equal(x, -1) & equal(abs(y), infinity));
  Mask isComplex = (x < 0) & (x > -infinity) & hasFraction(y);
  operands.y = select(isOne, 0, select(isComplex, notANumber, operands.y));
  return operands;
}

template <typename T, Tier Bound, auto Unusual = anyOperands<T>>
static Lanes<T> powOfAny(const Lanes<T> &x, const Lanes<T> &y) {
  PowExponent<T> exponent(Bound);
  AnyLane isUnusual = exponent.anyIsUnusual(x);
  Operands<T> usual{exponent.ofNormal(x), y, fromBits(bitsOf(x) & 0)};
  auto [base, power, sign] =
      rarely(isUnusual, usual, [&] { return Unusual(x, y, Bound); });
  return flipSign(powOfBase(x, base, power, Bound), bitsOf(sign));
}

template <typename T, Tier Bound>
static Lanes<T> powOfNormal(const Lanes<T> &x, const Lanes<T> &y) {
  return powOfBase(x, PowExponent<T>(Bound).ofNormal(x), y, Bound);
}

Double fmathc::withTightPow(const Mask &isWanted, const Double &x,
                            const Double &y, const Double &usual) {
  auto tight = [](const std::array<Double, 2> &values) {
    const auto &[base, exponent] = values;
    return std::array{powOfAny<double, Tier::Tight>(base, exponent), exponent};
  };
  return rarely(any(isWanted), usual, [&] {
    return select(isWanted, outOfLine("tightPow", std::array{x, y}, tight)[0],
                  usual);
  });
}

template <typename T, Tier Bound>
static void appendTier(std::vector<Kernel> &kernels) {
  constexpr Domain normal{smallestNormal<T>, largestFinite<T>, false};
  auto append = [&](llvm::StringLiteral cut, Domain x, Domain y,
                    BinaryBuild<T> build) {
    kernels.push_back({.ulp = ulpOf<T>(Bound),
                       .cut = cut,
                       .domains = {x, y},
                       .vectorsInFlight = 2,
                       .build = build});
  };
  append("normal", normal, {}, powOfNormal<T, Bound>);
  append("positive", {0, infinity}, normal,
         powOfAny<T, Bound, anyMagnitude<T>>);
  append("", {}, {}, powOfAny<T, Bound>);
}

llvm::ArrayRef<Kernel> fmathc::powKernels() {
  static const std::vector<Kernel> kernels = [] {
    std::vector<Kernel> all = constantPowKernels();
    appendTier<float, Tier::Loose>(all);
    appendTier<float, Tier::Standard>(all);
    appendTier<float, Tier::Tight>(all);
    appendTier<double, Tier::Loose>(all);
    appendTier<double, Tier::Tight>(all);
    return all;
  }();
  return kernels;
}

llvm::ArrayRef<double> fmathc::powSeams() {
  static const std::vector<double> seams = seamsOfPowBase();
  return seams;
}
