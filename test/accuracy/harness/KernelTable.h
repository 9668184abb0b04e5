// What the compiler's own table of kernels says.

#ifndef FMATH_TEST_ACCURACY_HARNESS_KERNELTABLE_H
#define FMATH_TEST_ACCURACY_HARNESS_KERNELTABLE_H

#include "test/accuracy/harness/Cuts.h"
#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// Each once, however many kernels share it.
std::vector<Cut> cutsOf(const MathFunction &function);

/// Whether the table's choice for these inputs is a kernel made for just them.
/// Otherwise it is a wider one, which is measured on its own domain.
bool hasOwnKernel(const MathFunction &function, const Cut &cut, const Isa &isa);

} // namespace fmath::measure

#endif
