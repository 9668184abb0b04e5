// The exponent t = y * log2 |x| of x^y = 2^t. It needs more digits than the
// result has, because its absolute error becomes the result's relative error.

#ifndef FMATHC_LOWERING_KERNELS_POWERS_POWEXPONENT_H
#define FMATHC_LOWERING_KERNELS_POWERS_POWEXPONENT_H

#include "lowering/Kernels/Exponential/Exponential.h"

namespace fmathc {

template <typename T>
struct PowExponent {
  /// For the tier's exponential in base 2. Its k is infinite or NaN where t is.
  Reduced<T> t;
  /// Holds at least where x is not positive and normal, if it may be otherwise.
  std::optional<AnyLane> isUnusual;
};

/// For a normal x, no branch depends on x, so that LLVM folds or hoists the
/// logarithm where x does not change.
template <typename T>
PowExponent<T> powExponent(const Lanes<T> &x, const Lanes<T> &y, Tier tier,
                           bool isNormal);

/// To nearly a double's precision, for the tight exponential.
Reduced<float> precisePowExponent(const Float &x, const Float &y);

/// The x at which a logarithm changes its path, and near 1 its slice.
std::vector<double> seamsOfPowBase();

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_POWERS_POWEXPONENT_H
