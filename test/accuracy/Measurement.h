// The outcome for one kernel on one instruction set, as it is shown and kept.

#ifndef FMATH_TEST_ACCURACY_MEASUREMENT_H
#define FMATH_TEST_ACCURACY_MEASUREMENT_H

#include "test/accuracy/Checker.h"
#include "test/accuracy/harness/Table.h"

namespace fmath::measure {

struct Measurement {
  /// One that names its subject, and is yet to be made.
  static Measurement of(const Subject &subject);

  void fillIn(const MathFunction &function, const Findings &findings,
              bool isExhaustive);

  auto kernel() const { return std::tie(function, bound, domain); }

  std::string function;
  std::string bound;
  std::string domain;
  std::string isa;
  std::string fingerprint = {};
  /// In ULPs, rounded up.
  std::string worstError = {};
  std::string worstAt = {};
  std::string inputs = {};
  bool passed = true;
};

/// A row for each function, bound and domain, and a column for each target.
Table tabulate(llvm::ArrayRef<Measurement> measurements,
               llvm::ArrayRef<const Isa *> targets);

} // namespace fmath::measure

#endif
