// What fmathc made of one kernel for one instruction set.

#ifndef FMATH_TEST_ACCURACY_SUBJECT_H
#define FMATH_TEST_ACCURACY_SUBJECT_H

#include "test/accuracy/harness/Isa.h"
#include "test/accuracy/harness/Loops.h"

#include <functional>

namespace fmath::measure {

/// A Loop, in this process or in another.
using AnyLoop = std::function<std::remove_pointer_t<Loop>>;

struct Subject {
  Cut cut;
  llvm::StringRef cutName;
  double bound;
  const Isa *isa;

  struct {
    AnyLoop plain;
    /// The plain loop, called on pieces of many lengths.
    AnyLoop pieces;
    /// The plain loop, called with subnormals flushed to zero.
    AnyLoop flushing;
    /// Through a scalar function that is not inlined.
    AnyLoop scalar;
    /// Only where out[i] is not zero.
    AnyLoop conditional;
  } loops = {};

  bool operator==(const Subject &other) const {
    return cut == other.cut && bound == other.bound && isa == other.isa;
  }
  std::string describe(const MathFunction &function) const;
};

/// One subject for each kernel that is chosen for any of the cuts, bounds and
/// instruction sets, in that order.
std::vector<Subject> listSubjects(const MathFunction &function,
                                  llvm::ArrayRef<Cut> cuts,
                                  llvm::ArrayRef<double> bounds,
                                  llvm::ArrayRef<const Isa *> targets);

/// Fills in the loops; with `onlyPlain`, not those that have a kernel of their
/// own. Code that calls a library or a wider kernel is an error, since the
/// checks would then measure that.
llvm::Error compileSubjects(const MathFunction &function,
                            llvm::MutableArrayRef<Subject> subjects,
                            bool onlyPlain);

} // namespace fmath::measure

#endif
