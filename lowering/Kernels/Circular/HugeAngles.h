// Reduces angles that are too large for a few parts of pi.

#ifndef FMATHC_LOWERING_KERNELS_CIRCULAR_HUGEANGLES_H
#define FMATHC_LOWERING_KERNELS_CIRCULAR_HUGEANGLES_H

#include "lowering/Kernels/Pair.h"

namespace fmathc {

/// The multiples of pi/2 that an angle is reduced by. The even ones are the
/// zeros of the sine, and the odd ones those of the cosine.
enum class Multiples : uint8_t { all, even, odd };

/// x = k * pi/2 + rest, where k modulo 4 is the quadrant.
template <typename T>
struct ReducedAngle {
  Pair<T> rest;
  Bits<T> quadrant;
};

/// For a finite x from 2^16 up in float, and from 2^20 up in double, of either
/// sign.
template <typename T>
ReducedAngle<T> reduceHugeAngle(const Lanes<T> &x, Multiples multiples);

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_CIRCULAR_HUGEANGLES_H
