// Division for corrections, which need only a few right bits.

#ifndef FMATHC_LOWERING_KERNELS_ROUGHQUOTIENT_H
#define FMATHC_LOWERING_KERNELS_ROUGHQUOTIENT_H

#include "lowering/Kernels/Lanes.h"

namespace fmathc {

/// From 1 to 1.125 times above / below, in one integer subtraction. It is
/// finite even for a `below` of zero, if `above` is in (0, 1].
template <typename T>
Lanes<T> roughQuotient(std::type_identity_t<T> above, const Lanes<T> &below) {
  return fromBits((bitsOf(above) + bitsOf(T(1))) - bitsOf(below));
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_ROUGHQUOTIENT_H
