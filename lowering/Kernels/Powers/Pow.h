// What the general kernels of pow and those for a constant share.

#ifndef FMATHC_LOWERING_KERNELS_POWERS_POW_H
#define FMATHC_LOWERING_KERNELS_POWERS_POW_H

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Lanes.h"

#include <vector>

namespace fmathc {

/// `usual`, but x^y within 1 ULP, out of line, where `isWanted` holds.
Double withTightPow(const Mask &isWanted, const Double &x, const Double &y,
                    const Double &usual);

/// The kernels for one exponent or one base.
std::vector<Kernel> constantPowKernels();

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_POWERS_POW_H
