#include "lowering/Kernels/Powers/PowExponent.h"

#include "lowering/Kernels/Logarithmic/Splitter.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Tables.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Powers/PowExponent.inc"

/// Splits for a table of slices, with 1 in the middle of the first. Without a
/// table, m is as near to 1 as can be.
template <typename T>
struct Slicer {
  struct Sliced : Split<T> {
    UBits<T> slice;

    auto members() { return std::tie(this->m, this->e, slice); }
  };

  Slicer() : splitter{std::numbers::sqrt2_v<T> / 2} {}
  template <size_t Rows, size_t Columns>
  explicit Slicer(const T (&)[Rows][Columns])
      : splitter{1 - T(0.25) / Rows}, bits(std::countr_zero(Rows)) {}

  Sliced ofNormal(const Lanes<T> &x) const {
    return {splitter.ofNormal(x), splitter.sliceOf(x, bits)};
  }

  Sliced ofAny(const Lanes<T> &x) const {
    Split<T> parts = splitter.ofAny(abs(x));
    return {parts, splitter.sliceOf(parts.m, bits)};
  }

  Splitter<T> splitter;
  int bits = 0;
};

template <typename T>
using Sliced = typename Slicer<T>::Sliced;

/// log2 x as high + low.
template <typename T>
struct TwoParts {
  Lanes<T> high, low;
  /// Near enough to round t by, and there sooner than their sum.
  Lanes<T> estimate;

  auto members() { return std::tie(high, low, estimate); }
};
} // namespace

/// log m = 2 * atanh(s), with s = (m - 1) / (m + 1).
template <typename T>
static Lanes<T> log2BySeries(const Lanes<T> &m, const Lanes<T> &exponent,
                             const CoefficientsLike<T> &series) {
  Lanes<T> s = (m - 1) / (m + 1);
  Lanes<T> z = s * s;
  return mulAdd(s * z, horner(z, llvm::drop_begin(series)),
                mulAdd(s, series.front(), exponent));
}

template <typename T>
static Reduced<T> reduceLoosely(const Split<T> &x, const Lanes<T> &y) {
  Lanes<T> logarithm = log2BySeries(x.m, x.e * (1 / splitUnit<T>),
                                    forType<T>(floatSeries, doubleSeries));
  Power<T> power(y, logarithm, stepsOf<T>(Tier::Loose));
  return {power, mulAdd(y, logarithm, -power.k())};
}

static Reduced<float> reduceInDouble(const Split<float> &x, const Float &y,
                                     llvm::ArrayRef<double> series, Tier tier) {
  Double t =
      convert<double>(y) *
      log2BySeries(convert<double>(x.m),
                   convert<double>(x.e * (1 / splitUnit<float>)), series);
  Power<float> power(convert<float>(t), 1, stepsOf<float>(tier));
  return {power, convert<float>(t - convert<double>(power.k()))};
}

template <typename T>
static Reduced<T> reduceProduct(const TwoParts<T> &logarithm, const Lanes<T> &y,
                                Tier tier) {
  Power<T> power(y, logarithm.estimate, stepsOf<T>(tier));
  return {power,
          mulAdd(y, logarithm.low, residual(y, logarithm.high, -power.k()))};
}

// With a table, log2 x = e - log2(inverse) + log2(1 + r), r = m * inverse - 1.

/// Exact, if the inverse is short.
template <typename T>
static Lanes<T> offsetInSlice(const Lanes<T> &m, const Lanes<T> &inverse) {
  if (hasFma())
    return mulAdd(m, inverse, -1);
  Lanes<T> high = leadingBits(m, fractionBits<T> / 2);
  return (high * inverse - 1) + (m - high) * inverse;
}

/// The relative error is small enough for any y. The first two terms in r are
/// summed with their rounding errors; the rest is too small to need that.
template <typename T, size_t Rows>
static TwoParts<T> log2InPair(const Sliced<T> &x, const T (&slices)[Rows][3],
                              const CoefficientsLike<T> &tail) {
  constexpr T slopeAtOne = forType<T>(floatSlope, doubleSlope);
  constexpr T slopeError = forType<T>(floatSlopeError, doubleSlopeError);
  auto [inverse, logarithm, restOfLogarithm] = lookupRow(slices, x.slice);
  Lanes<T> r = offsetInSlice(x.m, inverse);
  Lanes<T> coarse = mulAdd(x.e, 1 / splitUnit<T>, logarithm);
  Pair<T> slope = orderedMulAdd(r, -slopeAtOne / 2, slopeAtOne);
  auto [high, miss] = orderedMulAdd(r, slope.high, coarse);
  Lanes<T> rest =
      mulAdd(r * r * r, hornerInGroups(r, tail, 2), restOfLogarithm);
  Lanes<T> misses = mulAdd(r, mulAdd(slope.high, slopeError, slope.low), miss);
  return {high, rest + misses, high + rest};
}

/// Only the absolute error is small, which does for a small y.
template <size_t Rows, size_t Columns>
static TwoParts<float> log2ForSmallY(const Sliced<float> &x,
                                     const float (&slices)[Rows][Columns],
                                     llvm::ArrayRef<float> series) {
  auto row = lookupRow(slices, x.slice);
  Float r = offsetInSlice(x.m, row[0]);
  Float coarse = mulAdd(x.e, 1 / splitUnit<float>, row[1]);
  Float slope = horner(r, series);
  if constexpr (Columns == 3)
    return {coarse, mulAdd(r, slope, row[2]), mulAdd(r, series[0], coarse)};
  // AVX-512's exponential takes finer steps, and so a finer estimate.
  return {coarse, r * slope,
          mulAdd(r, targetHas(Features::avx512) ? slope : series[0], coarse)};
}

/// The same, but in a pair where |y| is above `largest`.
static TwoParts<float> withLargeY(const TwoParts<float> &usual,
                                  const Split<float> &x, const Float &y,
                                  float largest) {
  return rarely(anyExceeds(bitsOf(abs(y)), bitsOf(largest)), usual, [&] {
    Sliced<float> again = Slicer<float>(floatSlices).ofNormal(x.m);
    again.e = again.e + x.e;
    TwoParts<float> pair = log2InPair(again, floatSlices, floatTail);
    Mask isLarge = abs(y) > largest;
    return TwoParts<float>{select(isLarge, pair.high, usual.high),
                           select(isLarge, pair.low, usual.low),
                           select(isLarge, pair.estimate, usual.estimate)};
  });
}

/// Up to these sizes of y, `log2ForSmallY` adds about 1 and 0.2 ULP at worst.
constexpr float largestStandardY = 32;
constexpr float largestTightY = 16;

template <typename T>
PowExponent<T> fmathc::powExponent(const Lanes<T> &x, const Lanes<T> &y,
                                   Tier tier, bool isNormal) {
  std::optional<AnyLane> isUnusual;
  auto splitBy = [&](const Slicer<T> &slicer) {
    if (isNormal)
      return slicer.ofNormal(x);
    isUnusual = slicer.splitter.anyIsUnusual(x);
    return rarely(*isUnusual, slicer.ofNormal(x),
                  [&] { return slicer.ofAny(x); });
  };
  auto inPair = [&](const auto &slices, const auto &tail) {
    return reduceProduct(log2InPair(splitBy(Slicer<T>(slices)), slices, tail),
                         y, tier);
  };
  auto reduced = [&]() -> Reduced<T> {
    if (tier == Tier::Loose)
      return reduceLoosely<T>(splitBy({}), y);
    if constexpr (isDouble<T>) {
      return targetHas(Features::avx512)
                 ? inPair(doubleRegisterSlices, doubleRegisterTail)
                 : inPair(doubleSlices, doubleTail);
    } else {
      auto bySizeOfY = [&](const auto &slices, const auto &series, T largest) {
        Sliced<T> sliced = splitBy(Slicer<T>(slices));
        TwoParts<T> usual = log2ForSmallY(sliced, slices, series);
        return reduceProduct(withLargeY(usual, sliced, y, largest), y, tier);
      };
      // Without an FMA, a double is cheaper than a pair of floats.
      if (!hasFma())
        return reduceInDouble(splitBy({}), y, doubleSeries, tier);
      if (tier == Tier::Standard)
        return bySizeOfY(roundSlices, roundSeries, largestStandardY);
      return targetHas(Features::avx512)
                 ? inPair(floatSlices, floatTail)
                 : bySizeOfY(fineSlices, fineSeries, largestTightY);
    }
  };
  return {reduced(), isUnusual};
}

Reduced<float> fmathc::precisePowExponent(const Float &x, const Float &y) {
  return reduceInDouble(Slicer<float>().ofAny(x), y, longSeries, Tier::Tight);
}

std::vector<double> fmathc::seamsOfPowBase() {
  std::vector<double> seams;
  auto addWraps = [&](double lowest) {
    // At the outer powers, x becomes unusual.
    for (double power : {0x1p-512, 0x1p-64, 1.0, 2.0, 0x1p64, 0x1p512})
      seams.push_back(power * lowest);
  };
  addWraps(Slicer<double>().splitter.lowest);
  auto addSlices = [&](const auto &slices) {
    addWraps(Slicer<float>(slices).splitter.lowest);
    auto count = double(std::size(slices));
    for (size_t slice = 0; slice < std::size(slices); ++slice)
      for (double power : {0.5, 1.0})
        seams.push_back(power + power * (double(slice) + 0.5) / count);
  };
  // The other tables have as many slices as one of these.
  addSlices(floatSlices);
  addSlices(roundSlices);
  addSlices(fineSlices);
  return seams;
}

template PowExponent<float> fmathc::powExponent(const Float &, const Float &,
                                                Tier, bool);
template PowExponent<double> fmathc::powExponent(const Double &, const Double &,
                                                 Tier, bool);
