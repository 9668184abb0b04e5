// The instruction sets that code is measured on.

#ifndef FMATH_TEST_ACCURACY_HARNESS_ISA_H
#define FMATH_TEST_ACCURACY_HARNESS_ISA_H

#include "test/accuracy/harness/Build.h"

namespace fmath::measure {

struct Isa {
  llvm::StringRef name;
  /// The options that select it in fmathc, Clang and GCC.
  Command flags;
  unsigned vectorBits;
  bool runsHere;
  /// Whether models stand in for its AVX-512 instructions.
  bool emulated = false;

  unsigned floatLanes() const { return vectorBits / 32; }
};

/// The levels of x86-64, and last `native`.
llvm::ArrayRef<Isa> isas();

} // namespace fmath::measure

#endif
