// Moves a power of two into a float's exponent field.

#ifndef FMATHC_LOWERING_KERNELS_POWER_H
#define FMATHC_LOWERING_KERNELS_POWER_H

#include "lowering/Kernels/Branches.h"

namespace fmathc {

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

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_POWER_H
