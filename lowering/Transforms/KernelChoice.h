#ifndef FMATHC_LOWERING_TRANSFORMS_KERNELCHOICE_H
#define FMATHC_LOWERING_TRANSFORMS_KERNELCHOICE_H

#include "lowering/Analysis/Range.h"
#include "lowering/Dialect/FMath.h"
#include "lowering/Kernels/Kernel.h"
#include "lowering/MathFunctions.h"

namespace fmathc {

inline bool holds(const Domain &domain, const Range &range) {
  if (!range.isFloat())
    return false;
  const FloatRange &floats = range.floats();
  return domain.lowest <= floats.lowest() &&
         floats.highest() <= domain.highest &&
         (domain.hasNaN || !floats.mayBeNaN());
}

/// The fastest kernel of `function` within `ulp` on `target` that `suits`
/// the call; null if there is none.
inline const Kernel *
chooseKernel(LibmFunction function, double ulp, TargetAttr target,
             llvm::function_ref<bool(const Kernel &)> suits) {
  for (const Kernel &kernel : function.math->kernels())
    if (kernel.isFloat() == function.isFloat && kernel.ulp <= ulp &&
        target.has(kernel.needs) && suits(kernel))
      return &kernel;
  return nullptr;
}

/// The kernel that was chosen, by the name of its cut.
inline const Kernel *findKernel(LibmFunction function, double ulp,
                                TargetAttr target, llvm::StringRef cut) {
  return chooseKernel(function, ulp, target,
                      [&](const Kernel &kernel) { return kernel.cut == cut; });
}

} // namespace fmathc

#endif // FMATHC_LOWERING_TRANSFORMS_KERNELCHOICE_H
