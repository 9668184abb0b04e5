// What fmathc made of one function for one instruction set.

#ifndef FMATH_TEST_ACCURACY_SUBJECT_H
#define FMATH_TEST_ACCURACY_SUBJECT_H

#include "test/accuracy/harness/Isa.h"
#include "test/accuracy/harness/Loops.h"

namespace fmath::measure {

struct Subject {
  Loop plain = nullptr;
  Loop conditional = nullptr;
  Loop scalar = nullptr;
};

/// One subject for each instruction set. Code that calls a library is an
/// error, since the checks would then measure that library.
llvm::Expected<std::vector<Subject>>
compileSubjects(const MathFunction &function, llvm::ArrayRef<Isa> targets);

} // namespace fmath::measure

#endif
