// A kernel: one algorithm for one function, with the bound that it keeps.

#ifndef FMATHC_LOWERING_KERNELS_KERNEL_H
#define FMATHC_LOWERING_KERNELS_KERNEL_H

#include "lowering/Kernels/Lanes.h"

#include "lowering/Dialect/Features.h"

#include <variant>

namespace fmathc {

/// More than this many would not fit in registers.
constexpr unsigned mostVectorsInFlight = 4;

struct Kernel {
  /// The error on all inputs, as verified by the accuracy tool, is at most
  /// this many ULP.
  double ulp;
  /// What the hardware must have.
  Features needs;
  std::variant<Float (*)(const Float &),
               Float (*)(const Float &, const Float &)>
      build;
  /// A kernel is one long chain, so a core is busy only with several vectors
  /// in flight. This many were measured to be the fastest.
  unsigned vectorsInFlight = mostVectorsInFlight;
};

#define FMATH_FUNCTION(name, ...) llvm::ArrayRef<Kernel> name##Kernels();
#include "lowering/MathFunctions.def"

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_KERNEL_H
