#ifndef FMATHC_LOWERING_KERNELS_EXACT_EXACT_H
#define FMATHC_LOWERING_KERNELS_EXACT_EXACT_H

#include "lowering/Kernels/Kernel.h"

namespace fmathc {

/// The table of a function that is exact or correctly rounded.
template <auto InFloat, auto InDouble>
constexpr Kernel exactKernels[] = {
    {.ulp = 0.5, .vectorsInFlight = 2, .build = InFloat},
    {.ulp = 0.5, .vectorsInFlight = 2, .build = InDouble}};

} // namespace fmathc

// NOLINTBEGIN(bugprone-macro-parentheses): `build` is a template.
#define FMATH_EXACT_KERNELS(name, build)                                       \
  llvm::ArrayRef<fmathc::Kernel> fmathc::name##Kernels() {                     \
    return exactKernels<build<float>, build<double>>;                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif // FMATHC_LOWERING_KERNELS_EXACT_EXACT_H
