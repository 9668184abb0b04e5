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

  /// The nearest integer to x * factor / step.
  Power(const Float &x, const Float &factor);

  /// p * 2^k, for p within a factor of 2 of 1, and any k.
  Float scale(const Float &p) const;

  /// Has k in its low bits.
  Float rounded;
  Float kTimesStep;
  AnyLane mayLeaveField;
};

/// A float as m * 2^e, in the form m * 2^-64 and (e + 64) * 2^23. The bias
/// makes 2^-64 < x < 2^63 a test of bits.
using Split = Floats<2>;
constexpr float splitOne = 0x1p-64F;
constexpr int32_t splitBias = 64 * exponentStep;

/// Splits so that m is in [lowest, 2 * lowest).
struct Splitter {
  /// For a positive normal x.
  Split ofNormal(const Float &x) const;

  /// Holds wherever `ofNormal` does not do, and for very large and small x.
  AnyLane anyIsUnusual(const Float &x) const;

  /// For any x. Where log x is infinite or NaN, so is the second part.
  Split ofAny(const Float &x) const;

  /// The top two bits of m's place in its interval, as an index for `lookup`.
  Int quarterOf(const Split &parts) const;

  float lowest;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_EXPONENTFIELD_H
