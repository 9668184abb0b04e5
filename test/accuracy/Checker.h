// Checks compiled code against everything that is promised of its results.

#ifndef FMATH_TEST_ACCURACY_CHECKER_H
#define FMATH_TEST_ACCURACY_CHECKER_H

#include "test/accuracy/Inputs.h"
#include "test/accuracy/Subject.h"

#include <map>

namespace fmath::measure {

/// How often a promise was broken, and one example.
struct Violations {
  uint64_t count = 0;
  Arguments arguments = {};
  double result = 0;
  double expected = 0;
};

struct Findings {
  /// With repeats.
  uint64_t inputs = 0;
  /// In ULPs, confirmed by MPFR.
  double worstError = 0;
  Arguments worstArguments = {};
  /// Of the results in the blocks that ran in every kind of loop.
  uint64_t checksum = 0;
  /// By the description of what is wrong.
  std::map<std::string, Violations> violations;
};

/// Returns the findings for each subject. Runs on all cores.
std::vector<Findings> check(const MathFunction &function,
                            llvm::ArrayRef<Subject> subjects,
                            llvm::ArrayRef<InputSet> inputs);

} // namespace fmath::measure

#endif
