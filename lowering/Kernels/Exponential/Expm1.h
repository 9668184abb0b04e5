// e^x - 1 to more than the type's precision, which tanh builds on too.

#ifndef FMATHC_LOWERING_KERNELS_EXPONENTIAL_EXPM1_H
#define FMATHC_LOWERING_KERNELS_EXPONENTIAL_EXPM1_H

#include "lowering/Kernels/Exponential/Power.h"
#include "lowering/Kernels/Pair.h"

namespace fmathc {

/// For a k that is not far, and as if 2^k - 1 were exact. The sum is within
/// 0.35 ULP, but the low part may be a third of the high one.
template <typename T>
Pair<T> expm1InParts(const Power<T> &power, const Pair<T> &r);

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_EXPONENTIAL_EXPM1_H
