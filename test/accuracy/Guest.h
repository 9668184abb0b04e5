// Runs loops for another architecture, in a process under qemu-user.

#ifndef FMATH_TEST_ACCURACY_GUEST_H
#define FMATH_TEST_ACCURACY_GUEST_H

#include "test/accuracy/Subject.h"

namespace fmath::measure {

/// Returns a loop for each shape in the object file. The process ends with the
/// last copy of them.
std::vector<AnyLoop> startGuest(Build &build, const Isa &isa,
                                const std::string &object,
                                llvm::ArrayRef<Shape> shapes,
                                const Format &format);

} // namespace fmath::measure

#endif
