// Moves powers of two into and out of a float's exponent field.

#ifndef FMATHC_LOWERING_KERNELS_EXPONENTFIELD_H
#define FMATHC_LOWERING_KERNELS_EXPONENTFIELD_H

#include "lowering/Kernels/Lanes.h"

namespace fmathc {

constexpr int32_t exponentStep = 1 << fractionBits;

/// An integer k, made from a float by one rounding.
struct Power {
  /// k is kept times 8, which makes |k| >= 64 a test of bits.
  static constexpr float step = 8;

  /// The nearest integer to x * factor.
  Power(const Float &x, float factor);

  /// p * 2^k, for p within a factor of 2 of 1, and any k.
  Float scale(const Float &p) const;

  /// Has k in its low bits.
  Float rounded;
  Float kTimesStep;
  AnyLane mayLeaveField;
};

/// A float as m * 2^e with m in [sqrt(1/2), sqrt(2)), in the form m * 2^-64 and
/// (e + 64) * 2^23. The bias makes 2^-64 < x < 2^63 a test of bits.
using Split = Floats<2>;
constexpr float splitOne = 0x1p-64F;
constexpr int32_t splitBias = 64 * exponentStep;

/// For a positive normal x.
Split split(const Float &x);

/// Holds wherever `split` does not do, and for some very large and small x.
AnyLane anyNeedsSplitAny(const Float &x);

/// For any x. Where log x is infinite or NaN, so is the second part.
Split splitAny(const Float &x);

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_EXPONENTFIELD_H
