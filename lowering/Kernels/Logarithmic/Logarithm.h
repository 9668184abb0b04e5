// What the logarithms and the inverse hyperbolic functions share: the logarithm
// of an argument that has been reduced to near 1.

#ifndef FMATHC_LOWERING_KERNELS_LOGARITHMIC_LOGARITHM_H
#define FMATHC_LOWERING_KERNELS_LOGARITHMIC_LOGARITHM_H

#include "lowering/Kernels/Logarithmic/Splitter.h"
#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Polynomial.h"

#include <numbers>

namespace fmathc {

enum class Radix : uint8_t { e, two, ten };

/// N / D, from the constant terms up. D's highest coefficient is 1, and is left
/// out.
template <typename T>
struct LogRatio {
  llvm::ArrayRef<T> numerator, denominator;
};

/// The logarithm of 2 and the slope at 1, whole and in two parts, and a table.
template <typename T, Radix Base>
struct LogBase;
template <typename T>
struct LogFits;

#include "lowering/Kernels/Logarithmic/Logarithm.inc"

template <typename T>
constexpr Splitter<T> centredSplit{std::numbers::sqrt2_v<T> / 2};

/// (1 + f + low) * 2^(e / unit). Where its logarithm is infinite or NaN, so is
/// e.
template <typename T>
struct LogArgument {
  Lanes<T> f, low, e;
  /// With a negative unit, an e of +0 adds -0 to the logarithm, which keeps the
  /// sign of log1p(-0).
  T unit = splitUnit<T>;

  static LogArgument of(const Split<T> &x) { return {x.m - 1, 0, x.e}; }

  /// The exponent times `factor`.
  Lanes<T> exponentTimes(T factor) const {
    return factor == unit ? e : e * (factor / unit);
  }
  Lanes<T> addExponent(T factor, const Lanes<T> &rest) const {
    return mulAdd(e, factor / unit, rest);
  }

  auto members() { return std::tie(f, low, e); }
};

template <typename T>
Coefficients<T> scaled(llvm::ArrayRef<T> coefficients, T factor) {
  Coefficients<T> products;
  for (T coefficient : coefficients)
    products.push_back(coefficient * factor);
  return products;
}

/// A polynomial, in two chains if it is long.
template <typename T>
Lanes<T> logSeries(const Lanes<T> &x, const CoefficientsLike<T> &coefficients) {
  return coefficients.size() > 4 ? hornerInHalves(x, coefficients)
                                 : horner(x, coefficients);
}

/// The loose logarithm in float.
template <Radix Base>
Float logByPolynomial(const LogArgument<float> &x) {
  using Log = LogBase<float, Base>;
  Float slope = horner(x.f, scaled<float>(LogFits<float>::loose, Log::slope));
  return mulAdd(x.f, slope, x.exponentTimes(Log::ofTwo));
}

template <typename T>
Lanes<T> denominatorOf(const LogRatio<T> &ratio, const Lanes<T> &x) {
  Coefficients<T> terms = ratio.denominator;
  terms.back() = x + terms.back();
  return terms.size() > 3 ? estrin(x, terms) : horner(x, terms);
}

/// log(1 + f) = f + f^2 * N(f) / D(v). Little is left to wait for the division.
template <Radix Base, typename T>
Lanes<T> logByRatio(const LogArgument<T> &x, const LogRatio<T> &ratio,
                    const Lanes<T> &v) {
  using Log = LogBase<T, Base>;
  Lanes<T> quotient = x.f * x.f / denominatorOf(ratio, v);
  Lanes<T> numerator = logSeries(x.f, scaled(ratio.numerator, Log::slope));
  if (Base == Radix::ten) {
    // One more operation makes the logarithms of powers of ten exact.
    Lanes<T> linear = x.addExponent(Log::ofTwoLow, x.f * Log::slope);
    return x.addExponent(Log::ofTwoHigh, mulAdd(quotient, numerator, linear));
  }
  Lanes<T> linear = Base == Radix::e
                        ? x.addExponent(Log::ofTwo, x.f)
                        : mulAdd(x.f, Log::slope, x.exponentTimes(1));
  return mulAdd(quotient, numerator, linear);
}

/// log(1 + f) = 2 * atanh(s), with s = f / (2 + f). Its first term, 2s, is
/// taken as f - s * f, which all but hides the rounding errors of s.
template <typename T>
Lanes<T> logByAtanh(const LogArgument<T> &x, const CoefficientsLike<T> &tail) {
  Lanes<T> s = x.f / (x.f + 2);
  Coefficients<T> terms = {-x.f};
  terms.append(tail);
  return mulAdd(s, logSeries(s * s, terms),
                x.addExponent(LogBase<T, Radix::e>::ofTwo, x.f));
}

/// log(1 + f) = f - f^2 / 2 + f^3 * N(f) / D(f), within 1 ULP for a finite e.
/// The first two terms are exact, and the third is less than a twelfth of the
/// sum.
template <bool HasLow, typename T>
Lanes<T> preciseLog(const LogArgument<T> &x, const LogRatio<T> &ratio) {
  using Log = LogBase<T, Radix::e>;
  const Lanes<T> &f = x.f;
  Lanes<T> quotient = f * f * f / denominatorOf(ratio, f);
  Lanes<T> half = f * T(0.5);
  Lanes<T> high = mulAdd(-half, f, x.addExponent(Log::ofTwoHigh, f));
  // Subtracting +0 keeps the sign of a zero, where adding it would not.
  Lanes<T> excess = residual(half, f, x.addExponent(-Log::ofTwoHigh, high) - f);
  excess = x.addExponent(-Log::ofTwoLow, excess);
  // The factor is near enough to -1 / (1 + f).
  if (HasLow)
    excess = mulAdd(x.low, mulAdd(f * f, -0.75, f - 1), excess);
  return high - mulAdd(-quotient, logSeries(f, ratio.numerator), excess);
}

/// In another base, where the product with the slope has to be exact too.
template <Radix Base, typename T>
Lanes<T> preciseLogInBase(const LogArgument<T> &x, const LogRatio<T> &ratio) {
  using Log = LogBase<T, Base>;
  const Lanes<T> &f = x.f;
  Lanes<T> quotient = f * f * f / denominatorOf(ratio, f);
  Pair<T> start = orderedMulAdd(f * T(-0.5), f, f);
  auto [high, low] =
      orderedMulAdd(start.high, Log::slope, x.exponentTimes(Log::ofTwoHigh));
  low = mulAdd(mulAdd(start.high, Log::slopeLow / Log::slope, start.low),
               Log::slope, low);
  if (Log::ofTwoLow != 0)
    low = x.addExponent(Log::ofTwoLow, low);
  return high + mulAdd(quotient,
                       logSeries(f, scaled(ratio.numerator, Log::slope)), low);
}

/// precise(usual), or precise(any()) if a lane is unusual. A precise logarithm
/// cancels its first term, so an infinite one has to go around it.
template <typename T, typename Precise, typename Any>
Lanes<T> preciselyOrRarely(Precise precise, const AnyLane &isUnusual,
                           const LogArgument<T> &usual, Any any) {
  return rarely(isUnusual, precise(usual), [&] {
    LogArgument<T> x = any();
    Lanes<T> logarithm = precise(x);
    return select(abs(x.e) < infinity, logarithm, x.exponentTimes(1));
  });
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_LOGARITHMIC_LOGARITHM_H
