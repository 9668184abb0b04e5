// Has fmathc compile the subjects' loops, and makes them callable.

#ifndef FMATH_TEST_ACCURACY_COMPILE_H
#define FMATH_TEST_ACCURACY_COMPILE_H

#include "test/accuracy/Subject.h"

namespace fmath::measure {

/// Fills in the loops; with `onlyPlain`, not the scalar and conditional ones.
/// A subject that does not compile fails the run and is removed. So does one
/// that calls a library or a wider kernel, since the checks would measure that.
void compileSubjects(std::vector<Subject> &subjects, bool onlyPlain);

} // namespace fmath::measure

#endif
