// Twice the precision, as the sum of two numbers. The low parts are right as
// long as nothing overflows and they are not subnormal.

#ifndef FMATHC_LOWERING_KERNELS_PAIR_H
#define FMATHC_LOWERING_KERNELS_PAIR_H

#include "lowering/Kernels/Lanes.h"

#include <tuple>

namespace fmathc {

template <typename T>
struct Pair {
  Lanes<T> high, low;

  auto members() { return std::tie(high, low); }
};

/// x with all but its first `count` significant bits cleared.
template <typename T>
Lanes<T> leadingBits(const Lanes<T> &x, int count) {
  return fromBits(bitsOf(x) & -(Signed<T>(1) << (fractionBits<T> + 1 - count)));
}

/// a + b exactly, if a is zero or its exponent is at least b's. 3 operations.
template <typename T>
Pair<T> orderedSum(const Lanes<T> &a, const Like<T> &b) {
  Lanes<T> sum = a + b;
  return {sum, (a - sum) + b};
}

/// a + b exactly. 6 operations.
template <typename T>
Pair<T> exactSum(const Lanes<T> &a, const Like<T> &b) {
  Lanes<T> sum = a + b;
  Lanes<T> ofB = sum - a;
  Lanes<T> missOfA = a - (sum - ofB);
  return {sum, missOfA + (b - ofB)};
}

/// a * b + c, where c cancels at least the first half of the product's bits.
/// One FMA; without, 12 operations on halves whose products are exact, but for
/// the last bit of the smallest in double.
template <typename T>
Lanes<T> residual(const Lanes<T> &a, const Like<T> &b, const Like<T> &c) {
  if (hasFma())
    return mulAdd(a, b, c);
  constexpr int half = (fractionBits<T> + 1) / 2;
  Lanes<T> aHigh = leadingBits(a, half);
  Lanes<T> bHigh = leadingBits(b, half);
  Lanes<T> aLow = a - aHigh;
  Lanes<T> bLow = b - bHigh;
  Lanes<T> sum = aHigh * bHigh + c;
  sum = sum + aHigh * bLow;
  sum = sum + aLow * bHigh;
  return sum + aLow * bLow;
}

template <typename T>
Pair<T> exactProduct(const Lanes<T> &a, const Like<T> &b) {
  Lanes<T> product = a * b;
  return {product, residual(a, b, -product)};
}

/// a * b + c, for a c that is zero or at least twice the product in size.
/// 3 operations with an FMA.
template <typename T>
Pair<T> orderedMulAdd(const Lanes<T> &a, const Like<T> &b, const Like<T> &c) {
  Lanes<T> high = mulAdd(a, b, c);
  if (hasFma())
    return {high, mulAdd(a, b, c - high)};
  Pair<T> product = exactProduct(a, b);
  return {high, ((c - high) + product.high) + product.low};
}

template <typename T>
Pair<T> operator*(const Pair<T> &a, const Pair<T> &b) {
  auto [high, low] = exactProduct(a.high, b.high);
  return {high, mulAdd(a.high, b.low, mulAdd(a.low, b.high, low))};
}

/// Two divisions and three more operations.
template <typename T>
Pair<T> operator/(const Pair<T> &a, const Pair<T> &b) {
  Lanes<T> quotient = a.high / b.high;
  Lanes<T> rest = residual(-quotient, b.high, a.high) + a.low;
  return {quotient, mulAdd(-quotient, b.low, rest) / b.high};
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_PAIR_H
