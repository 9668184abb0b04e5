// log(1 + t) without rounding 1 + t, for log1p and the inverse hyperbolic
// functions.

#ifndef FMATHC_LOWERING_KERNELS_LOG1P_H
#define FMATHC_LOWERING_KERNELS_LOG1P_H

#include "lowering/Kernels/Logarithm.h"

#include <vector>

namespace fmathc {

/// With its seam at 1.5, f is exact but for the last t below 1/2, whose sum
/// with 1 rounds up to the seam. That t alone stays within 1 ULP; with a low
/// part it may not, so a pair has the seam one step higher, and must not be
/// negative.
template <typename T, bool HasLow>
constexpr Splitter<T> exactSplit{T(0.75) +
                                 HasLow * twoTo<T>(-fractionBits<T> - 1)};

/// Reduces 1 + t by 2^k, which may come from an estimate of the sum. Where k is
/// unusual, t does not count: `splitUnusual` gives the sum there.
template <typename T, typename SplitUnusual>
Reduced<T> reduceOnePlus(const Pair<T> &t, const Exponent<T> &k,
                         SplitUnusual splitUnusual) {
  AnyLane isUnusual = k.anyIsUnusual();
  Lanes<T> scale = k.power();
  // In this order, -0 stays -0.
  Reduced<T> usual{mulAdd(t.high, scale, -(1 - scale)), t.low * scale,
                   k.number()};
  return rarely(isUnusual, usual, [&]() -> Reduced<T> {
    auto other = Reduced<T>::of(splitUnusual());
    Mask mask = k.isUnusual();
    return {select(mask, other.f, usual.f), select(mask, other.low, usual.low),
            select(mask, other.k, usual.k)};
  });
}

template <typename T, typename SplitUnusual>
Reduced<T> reduceOnePlus(const Lanes<T> &t, const Lanes<T> &estimate,
                         SplitUnusual splitUnusual) {
  return reduceOnePlus(
      Pair<T>{t, 0}, centredSplit<T>.inverseExponentOf(estimate), splitUnusual);
}

/// Within 1 ULP, for a low part of about an ULP of the high one at most.
template <bool HasLow, typename T, typename SplitUnusual>
Lanes<T> preciseLog1p(const Pair<T> &t, SplitUnusual splitUnusual) {
  Exponent<T> k = exactSplit<T, HasLow>.inverseExponentOf(t.high + 1);
  Reduced<T> reduced = reduceOnePlus(t, k, splitUnusual);
  return keepInfinities(k.anyIsUnusual(), reduced,
                        preciseLog<HasLow>(reduced, LogFits<T>::wideTail));
}

/// The t at which the power of two changes, where that is not negligible.
std::vector<double> onePlusSeams();

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_LOG1P_H
