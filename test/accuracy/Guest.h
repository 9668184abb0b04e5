// Runs loops for another architecture, in a process under qemu-user.

#ifndef FMATH_TEST_ACCURACY_GUEST_H
#define FMATH_TEST_ACCURACY_GUEST_H

#include "test/accuracy/Subject.h"

namespace fmath::measure {

struct Export {
  std::string symbol;
  Format format;
  AnyLoop &loop;
};

/// Sets each loop to one that calls the symbol in the object file, on a whole
/// block. The process ends with the last copy of those loops.
void startGuest(Build &build, const Isa &isa, const std::string &object,
                llvm::ArrayRef<Export> exports);

} // namespace fmath::measure

#endif
