// Rounding to an integer, fmin and fmax, for targets without such instructions.

#include "lowering/Kernels/Exact/Exact.h"
#include "lowering/Kernels/Lanes.h"

using namespace fmathc;

template <typename T>
static Lanes<T> nearestOfSize(const Lanes<T> &size) {
  // From here on, every number is an integer.
  constexpr T whole = exponentStep<T>;
  Lanes<T> shift = select(size < whole, Lanes<T>(whole), 0);
  return (size + shift) - shift;
}

template <std::floating_point T>
Lanes<T> fmathc::roundEven(const Lanes<T> &x) {
  return targetHas(Features::rounding) ? emit<T>(Opcode::RoundEven, x)
                                       : odd<nearestOfSize<T>>(x);
}

template Float fmathc::roundEven(const Float &);
template Double fmathc::roundEven(const Double &);

template <typename T>
static Lanes<T> lowerTo(const Lanes<T> &x, const Lanes<T> &nearest) {
  return nearest - select(nearest > x, Lanes<T>(1), 0);
}

template <typename T>
static Lanes<T> down(const Lanes<T> &x) {
  return lowerTo(x, roundEven(x));
}

template <typename T>
static Lanes<T> up(const Lanes<T> &x) {
  return -down(-x);
}

template <typename T>
static Lanes<T> downOfSize(const Lanes<T> &size) {
  return lowerTo(size, nearestOfSize(size));
}

template <typename T>
static Lanes<T> towardZero(const Lanes<T> &x) {
  return odd<downOfSize<T>>(x);
}

/// Adding 1/2 itself would carry the number just below 1/2 up to 1.
template <typename T>
static Lanes<T> tiesAway(const Lanes<T> &x) {
  constexpr T almostHalf = std::bit_cast<T>(bitsOf(T(0.5)) - 1);
  return flipSign(downOfSize(abs(x) + almostHalf), signOf(x));
}

template <typename T>
static Lanes<T> least(const Lanes<T> &a, const Lanes<T> &b) {
  return select(isNaN(a), b, min(a, b));
}

template <typename T>
static Lanes<T> greatest(const Lanes<T> &a, const Lanes<T> &b) {
  return select(isNaN(a), b, max(a, b));
}

FMATH_EXACT_KERNELS(rint, roundEven)
FMATH_EXACT_KERNELS(floor, down)
FMATH_EXACT_KERNELS(ceil, up)
FMATH_EXACT_KERNELS(trunc, towardZero)
FMATH_EXACT_KERNELS(round, tiesAway)
FMATH_EXACT_KERNELS(fmin, least)
FMATH_EXACT_KERNELS(fmax, greatest)
