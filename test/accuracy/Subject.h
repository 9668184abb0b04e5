// One kernel on one instruction set.

#ifndef FMATH_TEST_ACCURACY_SUBJECT_H
#define FMATH_TEST_ACCURACY_SUBJECT_H

#include "test/accuracy/harness/Isa.h"
#include "test/accuracy/harness/Loops.h"

#include <functional>

namespace fmath::measure {

/// A Loop, in this process or in another.
using AnyLoop = std::function<std::remove_pointer_t<Loop>>;

struct SubjectLoops {
  AnyLoop plain;
  /// The plain loop, called on pieces of many lengths.
  AnyLoop pieces;
  /// The plain loop, called with subnormals flushed to zero.
  AnyLoop flushing;
  /// Through a scalar function that is not inlined.
  AnyLoop scalar;
  /// Only where out[i] is not zero.
  AnyLoop conditional;
};

struct Subject {
  const MathFunction *function;
  Cut cut;
  llvm::StringRef cutName;
  double bound;
  const Isa *isa;
  SubjectLoops loops = {};

  bool operator==(const Subject &other) const {
    return function == other.function && cut == other.cut &&
           bound == other.bound && isa == other.isa;
  }
  std::string describe() const;
};

/// One subject for each kernel that is chosen for any of the cuts, bounds and
/// instruction sets, in that order.
std::vector<Subject> listSubjects(const MathFunction &function,
                                  llvm::ArrayRef<Cut> cuts,
                                  llvm::ArrayRef<double> bounds,
                                  llvm::ArrayRef<const Isa *> targets);

} // namespace fmath::measure

#endif
