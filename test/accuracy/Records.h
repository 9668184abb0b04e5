// The measurements of the full runs, kept in one file for each function.

#ifndef FMATH_TEST_ACCURACY_RECORDS_H
#define FMATH_TEST_ACCURACY_RECORDS_H

#include "test/accuracy/Measurement.h"

namespace fmath::measure {

/// Every kernel has a record on each of these.
inline constexpr llvm::StringRef recordedIsas[] = {"x86-64", "x86-64-v3",
                                                   "x86-64-v4-emulated"};

/// The record of one function, matched with the kernels that it has now.
class Record {
public:
  Record(const MathFunction &function, llvm::StringRef directory);

  /// Those that are new, or have changed since their run.
  std::vector<Subject> unverified() const;
  /// Those of the other subjects.
  std::vector<Measurement> measurements() const;

  /// Rewrites the file, with those of these measurements that passed.
  void update(llvm::ArrayRef<Measurement> fresh);

private:
  void adopt(const Measurement &measurement, bool isFresh);

  std::string path;
  std::vector<Subject> subjects;
  /// For each subject. It has no inputs while the subject is unverified.
  std::vector<Measurement> entries;
};

} // namespace fmath::measure

#endif
