// What fmathc made of one function for one domain and instruction set.

#ifndef FMATH_TEST_ACCURACY_SUBJECT_H
#define FMATH_TEST_ACCURACY_SUBJECT_H

#include "test/accuracy/harness/Isa.h"
#include "test/accuracy/harness/Loops.h"

namespace fmath::measure {

struct Subject {
  Cut cut;
  const Isa *isa;
  Loop plain = nullptr;
  Loop conditional = nullptr;
  Loop scalar = nullptr;

  std::string describe(const MathFunction &function) const;
};

/// One subject for each cut and each instruction set with a kernel for it, in
/// the order of the cuts. Code that calls a library or a wider kernel is an
/// error, since the checks would then measure that.
llvm::Expected<std::vector<Subject>>
compileSubjects(const MathFunction &function, llvm::ArrayRef<Cut> cuts,
                llvm::ArrayRef<Isa> targets);

} // namespace fmath::measure

#endif
