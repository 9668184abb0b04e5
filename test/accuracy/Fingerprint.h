// Tells whether a kernel is still the one that was measured.

#ifndef FMATH_TEST_ACCURACY_FINGERPRINT_H
#define FMATH_TEST_ACCURACY_FINGERPRINT_H

#include "test/accuracy/Subject.h"

namespace fmath::measure {

/// For each subject, a hash of its domain and of the MLIR that its kernel
/// expands to for one vector register, rare paths included.
std::vector<std::string> fingerprintsOf(llvm::ArrayRef<Subject> subjects);

} // namespace fmath::measure

#endif
