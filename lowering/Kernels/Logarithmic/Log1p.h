// log(1 + t) without rounding 1 + t, for log1p and the inverse hyperbolic
// functions.

#ifndef FMATHC_LOWERING_KERNELS_LOGARITHMIC_LOG1P_H
#define FMATHC_LOWERING_KERNELS_LOGARITHMIC_LOG1P_H

#include "lowering/Kernels/Logarithmic/Logarithm.h"

#include <vector>

namespace fmathc {

/// With its seam at 1.5, f is exact but for the last t below 1/2, whose sum
/// with 1 rounds up to the seam. That t alone stays within 1 ULP, but with a
/// low part it may not. So a pair, which is never negative, has the seam a
/// little higher.
template <typename T, bool HasLow>
constexpr Splitter<T> exactSplit{HasLow ? 0x1.8001p-1 : 0.75};

/// 1 + t, reduced by a usual 2^k.
template <typename T>
LogArgument<T> scaleOnePlus(const Pair<T> &t, const Exponent<T> &k) {
  Lanes<T> scale = k.power();
  // In this order, -0 stays -0.
  return {mulAdd(t.high, scale, -(1 - scale)), t.low * scale, k.number(),
          -splitUnit<T>};
}

/// `usual`, but `whole` in the lanes where k is unusual.
template <typename T>
LogArgument<T> mend(const LogArgument<T> &usual, const Exponent<T> &k,
                    const Split<T> &whole) {
  auto other = LogArgument<T>::of(whole);
  Mask mask = k.isUnusual();
  return {select(mask, other.f, usual.f), select(mask, other.low, usual.low),
          select(mask, -other.e, usual.e), usual.unit};
}

/// Reduces 1 + t by the power of two in an estimate of that sum. Where the
/// estimate is unusual, t does not count: `splitUnusual` gives the sum there.
template <typename T, typename SplitUnusual>
LogArgument<T> reduceOnePlus(const Lanes<T> &t, const Lanes<T> &estimate,
                             SplitUnusual splitUnusual) {
  Exponent<T> k = centredSplit<T>.inverseExponentOf(estimate);
  AnyLane isUnusual = k.anyIsUnusual();
  LogArgument<T> usual = scaleOnePlus(Pair<T>{t, 0}, k);
  return rarely(isUnusual, usual,
                [&] { return mend(usual, k, splitUnusual()); });
}

/// About 2 ULP. The ratio has the shorter chain, but in double more terms.
template <typename T>
Lanes<T> tightLog1p(const LogArgument<T> &x) {
  if constexpr (isDouble<T>)
    return logByAtanh(x, LogFits<T>::tail);
  else
    return logByRatio<Radix::e>(x, LogFits<T>::tight, x.f);
}

/// Within 1 ULP, for a low part of a few ULP of 1 + t at most. The other
/// arguments are those of reduceOnePlus.
template <bool HasLow, typename T, typename SplitUnusual>
Lanes<T> preciseLog1p(const Pair<T> &t, const Lanes<T> &estimate,
                      SplitUnusual splitUnusual) {
  Exponent<T> k = exactSplit<T, HasLow>.inverseExponentOf(estimate);
  AnyLane isUnusual = k.anyIsUnusual();
  LogArgument<T> usual = scaleOnePlus(t, k);
  return preciselyOrRarely(
      [](const LogArgument<T> &x) {
        return preciseLog<HasLow>(x, LogFits<T>::widePrecise);
      },
      isUnusual, usual, [&] { return mend(usual, k, splitUnusual()); });
}

/// The t at which the power of two changes, where that is not negligible.
std::vector<double> onePlusSeams();

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_LOGARITHMIC_LOG1P_H
