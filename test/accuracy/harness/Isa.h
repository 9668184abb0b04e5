// The instruction sets that code is measured on.

#ifndef FMATH_TEST_ACCURACY_HARNESS_ISA_H
#define FMATH_TEST_ACCURACY_HARNESS_ISA_H

#include "test/accuracy/harness/Build.h"
#include "test/accuracy/harness/Format.h"

namespace fmath::measure {

struct Isa {
  llvm::StringRef name;
  /// The options that select it in fmathc, Clang and GCC.
  Command flags;
  unsigned vectorBits;
  bool runsHere;
  /// Whether models stand in for its AVX-512 instructions.
  bool emulated = false;
  /// The program that runs its code, if this process cannot.
  llvm::StringRef qemu = "";
  /// Whether its code may treat subnormals as zero.
  bool flushes = false;

  unsigned lanes(const Format &format) const {
    return vectorBits / 8 / format.bytes;
  }
};

/// The levels of x86-64, the kinds of ARM, and `native`.
llvm::ArrayRef<Isa> isas();

const Isa &isaNamed(llvm::StringRef name);

} // namespace fmath::measure

#endif
