#ifndef FMATHC_LOWERING_TRANSFORMS_KERNELCHOICE_H
#define FMATHC_LOWERING_TRANSFORMS_KERNELCHOICE_H

#include "lowering/Dialect/FMath.h"
#include "lowering/Kernels/Kernel.h"
#include "lowering/MathFunctions.h"

namespace fmathc {

/// The fastest float kernel of `function` within `ulp` on `target`, or null.
inline const Kernel *chooseKernel(const MathFunction &function, double ulp,
                                  TargetAttr target) {
  if (!function.kernels || target.has(Features::excess_precision))
    return nullptr;
  for (const Kernel &kernel : function.kernels())
    if (kernel.ulp <= ulp && target.has(kernel.needs))
      return &kernel;
  return nullptr;
}

} // namespace fmathc

#endif // FMATHC_LOWERING_TRANSFORMS_KERNELCHOICE_H
