// x^y = 2^(y * log2 x), with its signs and special values.

#include "lowering/Kernels/Powers/Pow.h"

#include "lowering/Kernels/Powers/PowExponent.h"

using namespace fmathc;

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
      const auto &[base, exponent] = values;
      return Floats<2>{exponential(precisePowExponent(base, exponent),
                                   Base::Two, Tier::Tight),
                       exponent};
    };
    return rarely(any(isClose), result, [&] {
      return select(isClose,
                    outOfLine("precisePow", Floats<2>{x, y}, precise)[0],
                    result);
    });
  }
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
  Mask isSmall = abs(y) < allIntegers<T>;
  return isSmall & ~equal(withUnitBit(y) - allIntegers<T>, abs(y));
}

/// The result has a minus sign where x has one and y is an odd integer.
template <typename T>
static Lanes<T> withSign(const Lanes<T> &size, const Lanes<T> &x,
                         const Lanes<T> &y) {
  Bits<T> parity = bitsOf(withUnitBit(y)) << (bitCount<T> - 1);
  return select(hasFraction(y) | (abs(y) >= 2 * allIntegers<T>), size,
                flipSign(size, bitsOf(x) & parity));
}

/// Annex F's cases that do not come out of the arithmetic by themselves.
template <typename T>
static Lanes<T> withSpecialValues(const Lanes<T> &size, const Lanes<T> &x,
                                  const Lanes<T> &y) {
  Mask isOne = equal(y, 0) | (equal(x, -1) & equal(abs(y), infinity));
  Mask isComplex = (x < 0) & (x > -infinity) & hasFraction(y);
  return select(isOne, 1, select(isComplex, notANumber, withSign(size, x, y)));
}

namespace {
/// What is known of the arguments: nothing, that neither is below zero and y is
/// normal, or that x is positive and normal.
enum class Known : uint8_t { Nothing, Positive, Normal };
} // namespace

template <typename T, Tier Bound, Known Given = Known::Nothing>
static Lanes<T> powOf(const Lanes<T> &x, const Lanes<T> &y) {
  auto [t, isUnusual] = powExponent(x, y, Bound, Given == Known::Normal);
  Lanes<T> unscaled = unscaledExponential(t, Base::Two, Bound);
  auto mend = [&] {
    // An infinite or NaN y comes here, and has left NaN if x is 1.
    Lanes<T> scaled = select(equal(x, 1), 1, t.power.scale(unscaled));
    Lanes<T> size = settleOverflow(scaled, t.power, x, y, Bound);
    if (!isUnusual)
      return size;
    return rarely(*isUnusual, size, [&] {
      return Given == Known::Positive ? withSign(size, x, y)
                                      : withSpecialValues(size, x, y);
    });
  };
  AnyLane isFar = t.power.mayBeFar();
  return rarely(isUnusual ? isFar | *isUnusual : isFar,
                t.power.scaleInField(unscaled), mend);
}

Double fmathc::withTightPow(const Mask &isWanted, const Double &x,
                            const Double &y, const Double &usual) {
  auto tight = [](const std::array<Double, 2> &values) {
    const auto &[base, exponent] = values;
    return std::array{powOf<double, Tier::Tight>(base, exponent), exponent};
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
                       .keepsOrder = false,
                       .build = build});
  };
  append("normal", normal, {}, powOf<T, Bound, Known::Normal>);
  append("positive", {0, infinity}, normal, powOf<T, Bound, Known::Positive>);
  append("", {}, {}, powOf<T, Bound>);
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
