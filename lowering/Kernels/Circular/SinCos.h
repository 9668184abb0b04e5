// The kernels of sincos that sin and cos use too.

#ifndef FMATHC_LOWERING_KERNELS_CIRCULAR_SINCOS_H
#define FMATHC_LOWERING_KERNELS_CIRCULAR_SINCOS_H

#include "lowering/Kernels/Lanes.h"

namespace fmathc {

// Within 1 ULP. Side by side, the two share nearly all their operations. In
// float they need an FMA.
template <typename T>
Lanes<T> accurateSine(const Lanes<T> &x);
template <typename T>
Lanes<T> accurateCosine(const Lanes<T> &x);

/// For |x| <= 0.79.
Float sineOfEighthTurn(const Float &x);

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_CIRCULAR_SINCOS_H
