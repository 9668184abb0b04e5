// e^x - 1 = (2^k - 1) + 2^k * (e^r - 1). The worst case is k = 1 and
// r = -ln2/2, where the errors of the second term count twice.

#include "lowering/Kernels/Exponential/Expm1.h"

#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Polynomial.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exponential/Expm1.inc"
} // namespace

/// `usual`, but for the lanes whose k is far. There one of the terms is lost.
template <typename T>
static Lanes<T> withFarLanes(const Lanes<T> &x, const Power<T> &power,
                             const Lanes<T> &usual) {
  return rarely(power.mayBeFar(), usual, [&] {
    Lanes<T> saturated = select(x < -farArgument<T>, -1, usual);
    return withLargeLanes("expm1", x, saturated, [](const Lanes<T> &large) {
      return exponential(large, Base::E, Tier::Tight);
    });
  });
}

/// It is -0 for k = 0, which keeps the sign of a zero r.
template <typename T>
static Lanes<T> minusOne(const Lanes<T> &scale) {
  return -(1 - scale);
}

/// e^r - 1 = r / d, and the series of d has no odd power but the first.
template <typename T, Tier Bound>
static Lanes<T> expm1ByQuotient(const Lanes<T> &x) {
  auto [power, r] = reduce(x, Base::E, Bound, 1, exponentBias<T>);
  Lanes<T> even =
      Bound == Tier::Loose
          ? horner(r * r, forType<T>(floatLooseDivisor, doubleLooseDivisor))
          : horner(r * r, forType<T>(floatDivisor, doubleDivisor));
  Lanes<T> d = horner(r, {T(1), T(-0.5), even});
  Lanes<T> scale = power.timesTwoTo(0);
  return withFarLanes(x, power, mulAdd(scale, r / d, minusOne(scale)));
}

template <typename T>
Pair<T> fmathc::expm1InParts(const Power<T> &power, const Pair<T> &r) {
  Lanes<T> square = r.high * r.high;
  Lanes<T> tail = hornerInHalves(r.high, forType<T>(floatTail, doubleTail));
  Lanes<T> smallest =
      mulAdd(square * r.high, tail, mulAdd(r.low, r.high, r.low));
  Lanes<T> small = mulAdd(square, T(0.5), smallest);
  Lanes<T> scale = power.timesTwoTo(0);
  Lanes<T> whole = minusOne(scale);
  // The product is exact, with an FMA or without.
  Lanes<T> high = mulAdd(scale, r.high, whole);
  return {high, mulAdd(scale, small, mulAdd(scale, r.high, whole - high))};
}
template Pair<float> fmathc::expm1InParts(const Power<float> &,
                                          const Pair<float> &);
template Pair<double> fmathc::expm1InParts(const Power<double> &,
                                           const Pair<double> &);

template <typename T>
static Lanes<T> expm1InPairs(const Lanes<T> &x) {
  auto [power, r] = reduceToPair(x, exponentBias<T>);
  auto [high, low] = expm1InParts(power, r);
  Lanes<T> scale = power.timesTwoTo(0);
  // 1 where 2^k - 1 rounds to 2^k, else +0, which keeps the sign of a zero.
  Lanes<T> excess = 1 - (scale - minusOne(scale));
  return withFarLanes(x, power, high - (excess - low));
}

llvm::ArrayRef<Kernel> fmathc::expm1Kernels() {
  static constexpr Kernel kernels[] = {
      wholeKernel<float>(Tier::Loose, expm1ByQuotient<float, Tier::Loose>),
      wholeKernel<float>(Tier::Standard, expm1ByQuotient<float, Tier::Standard>,
                         4),
      wholeKernel<float>(Tier::Tight, expm1InPairs),
      wholeKernel<double>(Tier::Loose, expm1ByQuotient<double, Tier::Loose>),
      wholeKernel<double>(Tier::Standard,
                          expm1ByQuotient<double, Tier::Standard>, 4),
      wholeKernel<double>(Tier::Tight, expm1InPairs),
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::expm1Seams() { return expSeams(); }
