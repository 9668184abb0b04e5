// The middle half of all exponents, where neither the low part of a product
// underflows nor a sum overflows. Other sizes are extreme, and get scaled.

#ifndef FMATHC_LOWERING_KERNELS_MODERATE_H
#define FMATHC_LOWERING_KERNELS_MODERATE_H

#include "lowering/Kernels/Branches.h"

namespace fmathc {

/// A moderate size is in [2^-moderate, 2^moderate).
template <typename T>
constexpr int moderate = (exponentBias<T> + 1) / 2;

/// NaN is extreme too.
template <typename T>
AnyLane anyIsExtreme(const Lanes<T> &size) {
  return anyHasBit(bitsOf(size) - bitsOf(twoTo<T>(-moderate<T>)),
                   signBit<T> >> 1);
}

/// 1 for a moderate size, 2^ifSmall for a smaller one, else 2^ifLarge.
template <typename T>
Lanes<T> scaleIfExtreme(const Lanes<T> &size, int ifSmall, int ifLarge) {
  return select(
      size < twoTo<T>(-moderate<T>), twoTo<T>(ifSmall),
      select(size < twoTo<T>(moderate<T>), Lanes<T>(1), twoTo<T>(ifLarge)));
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_MODERATE_H
