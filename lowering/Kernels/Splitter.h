// Takes the power of two out of a float.

#ifndef FMATHC_LOWERING_KERNELS_SPLITTER_H
#define FMATHC_LOWERING_KERNELS_SPLITTER_H

#include "lowering/Kernels/Branches.h"

namespace fmathc {

/// A float as m * 2^e, in the form m * 2^-64 and (e + 64) * 2^23. The bias
/// makes 2^-64 < x < 2^63 a test of bits.
using Split = Floats<2>;
constexpr float splitOne = 0x1p-64F;
constexpr int32_t splitBias = 64 * exponentStep<float>;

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

#endif // FMATHC_LOWERING_KERNELS_SPLITTER_H
