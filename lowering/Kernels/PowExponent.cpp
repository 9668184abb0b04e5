#include "lowering/Kernels/PowExponent.h"

#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Tables.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/PowExponent.inc"

template <typename T>
struct PairLogarithm {
  Pair<T> exact;
  /// As good as rounded, and there sooner than the low part.
  Lanes<T> estimate;
};
} // namespace

template <typename T>
constexpr Splitter<T> centred{std::numbers::sqrt2_v<T> / 2};

/// log m = 2 * atanh(s), with s = (m - 1) / (m + 1).
template <typename T>
static Lanes<T> log2BySeries(const Lanes<T> &m, const Lanes<T> &e, T unit,
                             const CoefficientsLike<T> &series) {
  Lanes<T> s = (m - 1) / (m + 1);
  return mulAdd(s, horner(s * s, series), e * (1 / unit));
}

static Reduced<float> reduceInDouble(const Split<float> &x, const Float &y,
                                     llvm::ArrayRef<double> series, Tier tier) {
  Double t =
      convert<double>(y) *
      log2BySeries(convert<double>(x.m),
                   convert<double>(x.e * (1 / splitUnit<float>)), 1.0, series);
  Power<float> power(convert<float>(t), 1, stepsOf<float>(tier));
  return {power, convert<float>(t - convert<double>(power.k()))};
}

/// use(slices, tail), with the table that suits the type and the target.
template <typename T, typename Use>
static auto withTable(Use use) {
  if constexpr (!isDouble<T>)
    return use(floatSlices, floatTail);
  else if (targetHas(Features::avx512))
    return use(doubleRegisterSlices, doubleRegisterTail);
  else
    return use(doubleSlices, doubleTail);
}

template <typename T>
static int sliceBits() {
  return withTable<T>([](const auto &slices, const auto &) {
    return std::countr_zero(std::size(slices));
  });
}

/// m * inverse - 1, which is exact because the inverse is short.
template <typename T>
static Lanes<T> offsetInSlice(const Lanes<T> &m, const Lanes<T> &inverse) {
  if (hasFma())
    return mulAdd(m, inverse, -1);
  Lanes<T> high = leadingBits(m, fractionBits<T> / 2);
  return (high * inverse - 1) + (m - high) * inverse;
}

/// log2 x = e - log2(inverse) + log2(1 + r). The first two terms of the series
/// in r are summed with their rounding errors; the rest is too small to need
/// it.
template <typename T>
static PairLogarithm<T> log2InPair(const PowBase<T> &x) {
  constexpr T slopeAtOne = forType<T>(floatSlope, doubleSlope);
  constexpr T slopeError = forType<T>(floatSlopeError, doubleSlopeError);
  return withTable<T>([&](const auto &slices, const auto &tail) {
    auto [inverse, logarithm, restOfLogarithm] = lookupRow(slices, x.slice);
    Lanes<T> r = offsetInSlice(x.parts.m, inverse);
    Lanes<T> coarse = mulAdd(x.parts.e, 1 / splitUnit<T>, logarithm);
    Pair<T> slope = orderedMulAdd(r, -slopeAtOne / 2, slopeAtOne);
    auto [high, miss] = orderedMulAdd(r, slope.high, coarse);
    Lanes<T> rest =
        mulAdd(r * r * r, hornerInGroups(r, tail, 2), restOfLogarithm);
    Lanes<T> misses =
        mulAdd(r, mulAdd(slope.high, slopeError, slope.low), miss);
    return PairLogarithm<T>{{high, rest + misses}, high + rest};
  });
}

/// Without an FMA, a double is cheaper than a pair of floats.
template <typename T>
bool PowExponent<T>::usesPairs() const {
  return tier != Tier::Loose && (isDouble<T> || hasFma());
}

/// For pairs, 1 is in the middle of the first slice.
template <typename T>
Splitter<T> PowExponent<T>::splitter() const {
  return usesPairs() ? Splitter<T>{1 - twoTo<T>(-sliceBits<T>() - 2)}
                     : centred<T>;
}

template <typename T>
AnyLane PowExponent<T>::anyIsUnusual(const Lanes<T> &x) const {
  return splitter().anyIsUnusual(x);
}

template <typename T>
PowBase<T> PowExponent<T>::ofNormal(const Lanes<T> &x) const {
  return {splitter().ofNormal(x), splitter().sliceOf(x, sliceBits<T>())};
}

template <typename T>
PowBase<T> PowExponent<T>::ofAny(const Lanes<T> &x) const {
  Split<T> parts = splitter().ofAny(x);
  return {parts, splitter().sliceOf(parts.m, sliceBits<T>())};
}

template <typename T>
Reduced<T> PowExponent<T>::reduce(const PowBase<T> &x,
                                  const Lanes<T> &y) const {
  if (usesPairs()) {
    auto [logarithm, estimate] = log2InPair(x);
    Power<T> power(y, estimate, stepsOf<T>(tier));
    return {power,
            mulAdd(y, logarithm.low, residual(y, logarithm.high, -power.k()))};
  }
  if constexpr (!isDouble<T>)
    if (tier != Tier::Loose)
      return reduceInDouble(x.parts, y, doubleSeries, tier);
  Lanes<T> logarithm = log2BySeries(x.parts.m, x.parts.e, splitUnit<T>,
                                    forType<T>(floatSeries, doubleSeries));
  Power<T> power(y, logarithm, stepsOf<T>(tier));
  return {power, mulAdd(y, logarithm, -power.k())};
}

Reduced<float> fmathc::precisePowExponent(const Float &x, const Float &y) {
  return reduceInDouble(centred<float>.ofAny(x), y, longSeries, Tier::Tight);
}

std::vector<double> fmathc::seamsOfPowBase() {
  std::vector<double> seams;
  for (double power : {0.5, 1.0}) {
    seams.push_back(power * std::numbers::sqrt2);
    for (size_t count : {std::size(floatSlices), std::size(doubleSlices)})
      for (size_t slice = 0; slice < count; ++slice)
        seams.push_back(power + power * (double(slice) + 0.5) / double(count));
  }
  return seams;
}

template class fmathc::PowExponent<float>;
template class fmathc::PowExponent<double>;
