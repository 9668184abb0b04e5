#ifndef FMATHC_LOWERING_KERNELS_REUSE_H
#define FMATHC_LOWERING_KERNELS_REUSE_H

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Lanes.h"

namespace fmathc {

/// Another function of x, by the fastest of its whole kernels within `ulp`.
template <typename T>
Lanes<T> within(double ulp, llvm::ArrayRef<Kernel> kernels, const Lanes<T> &x) {
  for (const Kernel &kernel : kernels)
    if (const auto *build = std::get_if<UnaryBuild<T>>(&kernel.build);
        build && kernel.ulp <= ulp && kernel.cut.empty() &&
        targetHas(kernel.needs))
      return (*build)(x);
  llvm::reportFatalInternalError("a kernel needs another that does not exist");
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_REUSE_H
