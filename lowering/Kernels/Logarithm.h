// What the logarithms and the inverse hyperbolic functions share: the logarithm
// of an argument that has been reduced to near 1.

#ifndef FMATHC_LOWERING_KERNELS_LOGARITHM_H
#define FMATHC_LOWERING_KERNELS_LOGARITHM_H

#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Splitter.h"

#include <numbers>

namespace fmathc {

enum class Radix : uint8_t { e, two, ten };

/// The logarithm of 2 and the slope at 1, whole and in two parts.
template <typename T, Radix Base>
struct LogBase;
template <typename T>
struct LogFits;

#include "lowering/Kernels/Logarithm.inc"

template <typename T>
constexpr Splitter<T> centredSplit{std::numbers::sqrt2_v<T> / 2};

/// (1 + f + low) * 2^(-k / splitUnit). With the exponent negated, a zero one
/// adds -0 to the logarithm, which keeps the sign of log1p(-0). Where the
/// logarithm is infinite or NaN, so is k.
template <typename T>
struct Reduced {
  Lanes<T> f, low, k;

  static Reduced of(const Split<T> &x) { return {x.m - 1, 0, -x.e}; }

  /// The logarithm of the power of two, plus `rest`.
  Lanes<T> addPowerTo(const Lanes<T> &rest, T logOfTwo) const {
    return mulAdd(k, -logOfTwo / splitUnit<T>, rest);
  }

  auto members() { return std::tie(f, low, k); }
};

template <typename T>
Coefficients<T> scaled(llvm::ArrayRef<T> coefficients, T factor) {
  Coefficients<T> products;
  for (T coefficient : coefficients)
    products.push_back(coefficient * factor);
  return products;
}

/// The loose logarithm in float. f / log(1 + f) is smoother than its inverse.
template <Radix Base>
Float logByDivisor(const Reduced<float> &x) {
  using Log = LogBase<float, Base>;
  Float divisor =
      horner(x.f, scaled<float>(LogFits<float>::looseDivisor, 1 / Log::slope));
  return x.addPowerTo(x.f / divisor, Log::ofTwo);
}

/// The tail of the series of atanh, in z = s^2.
template <typename T>
Lanes<T> atanhTail(const Lanes<T> &z, const CoefficientsLike<T> &tail) {
  return tail.size() > 4 ? hornerInHalves(z, tail) : horner(z, tail);
}

/// log(1 + f) = 2 * atanh(s), with s = f / (2 + f). Its first term, 2s, is
/// taken as f - s * f, which all but hides the rounding errors of s.
template <typename T>
Lanes<T> logByAtanh(const Reduced<T> &x, const CoefficientsLike<T> &tail) {
  Lanes<T> s = x.f / (x.f + 2);
  Lanes<T> z = s * s;
  return x.addPowerTo(mulAdd(s, mulAdd(z, atanhTail(z, tail), -x.f), x.f),
                      LogBase<T, Radix::e>::ofTwo);
}

/// The same within 1 ULP, for a finite k. Only the last step rounds at the size
/// of the result.
template <bool HasLow, typename T>
Lanes<T> preciseLog(const Reduced<T> &x, const CoefficientsLike<T> &tail) {
  using Log = LogBase<T, Radix::e>;
  Lanes<T> s = x.f / (x.f + 2);
  Lanes<T> z = s * s;
  Lanes<T> coarse = x.k * (-Log::ofTwoHigh / splitUnit<T>);
  Lanes<T> high = mulAdd(s, 2, coarse);
  // Subtracting +0 keeps the sign of a zero, where adding it would not.
  Lanes<T> excess = residual(s, x.f, (high - coarse) - x.f);
  if (HasLow)
    excess = mulAdd(x.low, mulAdd(s, 2, -1), excess);
  excess = mulAdd(coarse, -Log::ofTwoLow / Log::ofTwoHigh, excess);
  return high - mulAdd(-(s * z), atanhTail(z, tail), excess);
}

/// In another base, where the product with the slope has to be exact too.
template <Radix Base, typename T>
Lanes<T> preciseLogInBase(const Reduced<T> &x) {
  using Log = LogBase<T, Base>;
  Lanes<T> s = x.f / (x.f + 2);
  Lanes<T> z = s * s;
  Lanes<T> coarse = x.k * (-Log::ofTwoHigh / splitUnit<T>);
  auto [high, low] = orderedMulAdd(s, 2 * Log::slope, coarse);
  if (Log::ofTwoLow != 0)
    low = mulAdd(coarse, Log::ofTwoLow / Log::ofTwoHigh, low);
  Lanes<T> tail =
      mulAdd(z, atanhTail(z, LogFits<T>::tail), 2 * Log::slopeLow / Log::slope);
  Lanes<T> rest = mulAdd(s, tail, residual(-s, x.f, mulAdd(s, -2, x.f)));
  return high + mulAdd(rest, Log::slope, low);
}

/// The precise logarithms cancel their first term, and so lose an infinity.
template <typename T>
Lanes<T> keepInfinities(const AnyLane &isUnusual, const Reduced<T> &x,
                        const Lanes<T> &logarithm) {
  return rarely(isUnusual, logarithm,
                [&] { return select(abs(x.k) < infinity, logarithm, -x.k); });
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_LOGARITHM_H
