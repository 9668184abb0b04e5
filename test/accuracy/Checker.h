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
  float result = 0;
  float expected = 0;
};

struct Findings {
  /// With repeats.
  uint64_t inputs = 0;
  /// In ULPs, confirmed by MPFR.
  double worstError = 0;
  Arguments worstArguments = {};
  /// By the description of what is wrong.
  std::map<llvm::StringRef, Violations> violations;
};

struct CheckPlan {
  std::vector<InputSet> inputs;
  double bound;
  /// Every input runs in a vector loop and as a scalar. One block in this many
  /// also runs in remainders, under a condition and beside other neighbours.
  uint64_t rearrangeEvery;
};

/// Returns the findings for each subject. Runs on all cores.
std::vector<Findings> check(const MathFunction &function,
                            llvm::ArrayRef<Subject> subjects,
                            const CheckPlan &plan);

} // namespace fmath::measure

#endif
