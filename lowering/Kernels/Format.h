// The layout and the limits of float and double.

#ifndef FMATHC_LOWERING_KERNELS_FORMAT_H
#define FMATHC_LOWERING_KERNELS_FORMAT_H

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>

namespace fmathc {

/// The integers of T's size.
template <typename T>
using Signed = std::conditional_t<sizeof(T) == 8, int64_t, int32_t>;
template <typename T>
using Unsigned = std::make_unsigned_t<Signed<T>>;

template <typename T>
constexpr bool isDouble = std::same_as<T, double>;

// These two serve both types.
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

template <typename T>
constexpr T largestFinite = std::numeric_limits<T>::max();
template <typename T>
constexpr T smallestNormal = std::numeric_limits<T>::min();

template <typename T>
constexpr int bitCount = 8 * sizeof(T);
template <typename T>
constexpr int fractionBits = std::numeric_limits<T>::digits - 1;
template <typename T>
constexpr int exponentBias = std::numeric_limits<T>::max_exponent - 1;

template <typename T>
constexpr Signed<T> signBit = std::numeric_limits<Signed<T>>::min();
/// The lowest bit of the exponent field.
template <typename T>
constexpr Signed<T> exponentStep = Signed<T>(1) << fractionBits<T>;

/// Adding this rounds a number of less than a third its size to an integer, and
/// leaves that integer in the low bits of the sum.
template <typename T>
constexpr T rounder = T(1.5) * T(exponentStep<T>);

template <std::floating_point T>
constexpr Signed<T> bitsOf(T x) {
  return std::bit_cast<Signed<T>>(x);
}

/// For a power whose result is normal.
template <typename T>
constexpr T twoTo(int power) {
  return std::bit_cast<T>((power + exponentBias<T>)*exponentStep<T>);
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_FORMAT_H
