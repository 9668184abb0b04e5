// A kernel: one algorithm for one function, with the bound that it keeps.

#ifndef FMATHC_LOWERING_KERNELS_KERNEL_H
#define FMATHC_LOWERING_KERNELS_KERNEL_H

#include "lowering/Kernels/Lanes.h"

#include "lowering/Dialect/Features.h"

#include <variant>

namespace fmathc {

/// More than this many would not fit in registers.
constexpr unsigned mostVectorsInFlight = 4;

/// The floats in [lowest, highest], with both zeros if it holds one, and maybe
/// NaN.
struct Domain {
  float lowest = -infinity, highest = infinity;
  bool hasNaN = true;

  static constexpr Domain within(float size) { return {-size, size}; }
};

struct Kernel {
  /// The error on all of its domain, as verified by the accuracy tool, is at
  /// most this many ULP.
  double ulp = 3.5;
  /// Names a kernel that is cut to a domain; empty if it takes every input.
  llvm::StringLiteral cut = "";
  /// For each argument.
  std::array<Domain, 2> domains = {};
  /// What the hardware must have.
  Features needs = Features::none;
  /// A kernel is one long chain, so a core is busy only with several vectors
  /// in flight. This many were measured to be the fastest.
  unsigned vectorsInFlight = mostVectorsInFlight;
  std::variant<Float (*)(const Float &),
               Float (*)(const Float &, const Float &)>
      build;
};

#define FMATH_FUNCTION(name, ...) llvm::ArrayRef<Kernel> name##Kernels();
#include "lowering/MathFunctions.def"

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_KERNEL_H
