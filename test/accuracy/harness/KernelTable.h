// What the compiler's own table of kernels says.

#ifndef FMATH_TEST_ACCURACY_HARNESS_KERNELTABLE_H
#define FMATH_TEST_ACCURACY_HARNESS_KERNELTABLE_H

#include "test/accuracy/harness/Cuts.h"
#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// The bounds that kernels are made for, the tightest first.
std::vector<double> tiersOf(const Format &format);

/// The bounds of the tiers and of all kernels, the tightest first.
std::vector<double> boundsOf(const MathFunction &function);

/// The arguments around which the kernels change piece or path.
llvm::ArrayRef<double> seamsOf(const MathFunction &function);

/// Each once, however many kernels share it.
std::vector<Cut> cutsOf(const MathFunction &function);

struct KernelChoice {
  /// The kernel's own, which may be tighter than was asked.
  double bound;
  llvm::StringRef cutName;
};

/// The table's choice for these inputs, if that is a kernel made for just them.
/// A wider one is measured on its own domain.
std::optional<KernelChoice> ownKernel(const MathFunction &function,
                                      const Cut &cut, const Isa &isa,
                                      double bound);

/// Whether a kernel takes every input within `bound`. If not, the run fails.
bool requireKernel(const MathFunction &function, const Isa &isa, double bound);

/// The attribute by which fmathc describes the instruction set in MLIR.
std::string targetAttributeOf(const Isa &isa);

} // namespace fmath::measure

#endif
